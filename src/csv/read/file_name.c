/* Short names for files. */

#include "csv/read/file_name.h"
#include "lib/base/keyset.h"

struct text
short_file_name(const char *path)
{
	const char *const slash = strrchr(path, '/');
	const char *const name = slash != NULL ? slash + 1 : path;
	const char *const dot = strrchr(name, '.');

	return dot != NULL && dot != name ? text_between(name, dot) :
					    text_of(name);
}

static void
add(struct keyset *set, struct buffer *padded, struct text text)
{
	padded->len = 0;
	buffer_add(padded, text);
	keyset_add(set, buffer_text(padded), keyset_hash(buffer_text(padded)));
}

bool
file_names_clash(struct words paths)
{
	struct keyset whole = { 0 }, shortened = { 0 };
	struct buffer padded = { 0 };

	for (size_t i = 0; i < paths.count; i++) {
		add(&whole, &padded, text_of(paths.items[i]));
		add(&shortened, &padded, short_file_name(paths.items[i]));
	}
	const bool clash = shortened.count < whole.count;

	keyset_free(&whole);
	keyset_free(&shortened);
	buffer_free(&padded);
	return clash;
}

/* Short names for files. */

#include "csv/read/file_name.h"
#include "csv/parse/decompress.h"
#include "lib/base/keyset.h"

struct text
short_file_name(const char *path)
{
	const char *const slash = strrchr(path, '/');
	const struct text name = without_compression_extension(
	    text_of(slash != NULL ? slash + 1 : path));

	for (size_t len = name.len; len-- > 1;)
		if (name.data[len] == '.')
			return text_head(name, len);
	return name;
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

/* Reads a file's column names with the tools' own header detection. */

#include <sys/wait.h>

#include <unistd.h>

#include "cli/complete/parts.h"
#include "csv/dialect/titles.h"
#include "engine/tool.h"
#include "lib/base/io.h"
#include "lib/base/utf8.h"

#define READ_SIZE 4096
#define MAX_ROW_BYTES (1 << 20) /* Tab must answer at once */

static bool
accept_words(void *context, struct header *header)
{
	(void)context;
	return count_values(header->names, header->count) == 0;
}

static bool
accept_any(void *context, struct header *header)
{
	(void)context;
	(void)header;
	return true;
}

static bool
is_printable(struct text name)
{
	while (name.len > 0) {
		const uint32_t point = utf8_take(&name);

		if (point >= RAW_BYTE || is_control(point))
			return false;
	}
	return true;
}

/* Writes the column names to `fd`, one on each line. */
static void
write_names(int fd, const char *file, binder *accept)
{
	static struct table table;
	struct table_options options = settings->table;
	struct buffer lines = { 0 };

	options.max_row = MAX_ROW_BYTES;
	options.may_be_empty = true;
	if (!table_open(
		&table, &options, (struct words){ &file, 1 }, accept, NULL))
		return;
	for (size_t i = 0; i < table.header.count; i++) {
		const struct text name = trim_spaces(table.header.names[i]);

		if (name.len > 0 && is_printable(name)) {
			buffer_add(&lines, name);
			buffer_add_byte(&lines, '\n');
		}
	}
	write_all(fd, buffer_text(&lines));
	buffer_free(&lines);
}

static bool
read_names(struct keyset *names, int fd)
{
	struct buffer lines = { 0 };
	ssize_t got;

	while ((got = read_some(
		    fd, buffer_room(&lines, READ_SIZE), READ_SIZE)) > 0)
		lines.len += (size_t)got;
	for (const char *p = buffer_string(&lines), *end;
	     (end = strchr(p, '\n')) != NULL; p = end + 1)
		keyset_add(names, text_between(p, end),
		    keyset_hash(text_between(p, end)));
	const bool any = lines.len > 0;

	buffer_free(&lines);
	return any;
}

/*
 * Returns true if the file has any names. A child process reads the file, since
 * the table reader exits on a file that is not a table.
 */
static bool
add_names(struct keyset *names, const char *path, binder *accept)
{
	int ends[2];

	if (pipe(ends) != 0)
		return false;
	const pid_t child = fork();

	if (child == 0) {
		write_names(ends[1], path, accept);
		_exit(STATUS_DONE);
	}
	close(ends[1]);
	const bool any = read_names(names, ends[0]);

	close(ends[0]);
	if (child > 0)
		waitpid(child, NULL, 0);
	return any;
}

/* A row such as "Account,123" is the header only if no row of words can be. */
void
add_column_names(struct keyset *names, const char *path)
{
	if (!add_names(names, path, accept_words))
		add_names(names, path, accept_any);
}

#include <glob.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "complete/names.h"
#include "run/tool.h"
#include "table/detect.h"

#define MOST_TITLES 5
#define LONGEST_ROW (1 << 20) /* Tab must answer at once */

static bool
is_regular(const char *path)
{
	struct stat status;

	return strcmp(path, "-") != 0 && stat(path, &status) == 0 &&
	    S_ISREG(status.st_mode);
}

/* Expands a leading ~ or $NAME, and takes the first match of a glob. */
static bool
find_file(struct buffer *path, const char *word)
{
	const size_t len = strcspn(word, "/");
	const char *start = NULL;
	glob_t matches;

	buffer_add_bytes(path, word, len);
	if (word[0] == '$' || (word[0] == '~' && len == 1))
		start =
		    getenv(word[0] == '~' ? "HOME" : buffer_string(path) + 1);
	path->len = 0;
	buffer_printf(path, "%s%s", start != NULL ? start : "",
	    start != NULL ? word + len : word);
	if (!is_regular(path->data) &&
	    glob(path->data, 0, NULL, &matches) == 0) {
		path->len = 0;
		buffer_printf(path, "%s", matches.gl_pathv[0]);
		globfree(&matches);
	}
	return is_regular(path->data);
}

static bool
accept_any(struct header *header)
{
	(void)header;
	return true;
}

/*
 * No column has been named yet, so a title is known by a row of words below it
 * that it does not fit. That row is left in the table's parser.
 */
static bool
is_title(struct table *table)
{
	const struct row *const below = &table->parser.row;
	size_t at = 0;

	if (table->options->no_header || table->options->names != NULL)
		return false;
	for (size_t i = 0;
	     i < MOST_TITLES && peek_row(&table->source, &table->parser, &at);
	     i++) {
		const struct text first = row_cell(below, 0);

		if (count_values(&first, 1) > 0)
			return false;
		if (table->dialect.split ?
			table_judge(table, below) == ROW_RAGGED :
			text_has_any(first, USUAL_SEPARATORS))
			return true;
	}
	return false;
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

bool
add_column_names(struct keyset *names, const char *word)
{
	static struct buffer path;
	static struct table table;
	struct table_options options = settings.table;

	path.len = 0;
	if (!find_file(&path, word))
		return false;
	const char *file = path.data;

	options.max_row = LONGEST_ROW;
	options.may_be_empty = true;
	for (size_t titles = 0;; titles++) {
		if (!table_open(&table, &options, (struct words){ &file, 1 },
			accept_any))
			return true;
		const bool title = titles < MOST_TITLES && is_title(&table);

		source_close(&table.source);
		if (!title)
			break;
		options.skip = table.parser.row.line - 1;
	}
	for (size_t i = 0; i < table.header.count; i++) {
		const struct text name = trim_spaces(table.header.names[i]);

		if (name.len > 0 && is_printable(name))
			keyset_add(names, name, keyset_hash(name));
	}
	return true;
}

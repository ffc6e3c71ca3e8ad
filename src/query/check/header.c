/* The checks on whether the header is really a header. */

#include "query/check/checks.h"

/* An option vouches for the header, and so does a column found by its name. */
static bool
is_header_vouched_for(const struct table *table)
{
	const struct table_options *const options = table->options;

	return options->no_header || options->names != NULL ||
	    options->skip_given || options->header_rows > 0 ||
	    (table->file_header->named && !table->header.may_be_position);
}

/* With no name to look for, a title could pass for a header of one column. */
static bool
check_title(void *state, const struct check_subject *subject)
{
	struct table *const table = subject->table;

	(void)state;
	if ((subject->summary == NULL && !subject->hides_lone_header) ||
	    table->dialect.split || is_header_vouched_for(table))
		return false;
	const struct row *const first = table_peek(table);

	if (first != NULL && !first->quoted &&
	    text_has_any(row_cell(first, 0), USUAL_SEPARATORS) &&
	    type_of(table, row_cell(first, 0)) == TYPE_TEXT)
		doubt(DOUBT_HEADER_IS_TITLE,
		    "%s:%zu: this looks like several cells, but the header has one",
		    table->source.name.text, first->line);
	return false;
}

const struct check title_check = { .start = check_title };

/* Names are seldom all numbers and dates. */
static void
check_names(void *state, const struct check_subject *subject)
{
	const struct table *const table = subject->table;
	const struct text *const names = table->file_header->names;
	size_t filled = table->width;

	(void)state;
	if (is_header_vouched_for(table))
		return;
	for (size_t i = 0; i < table->width; i++)
		filled -= is_usual_missing(names[i], &table->options->missing);
	if (filled > 0 && count_values(names, table->width) == filled)
		doubt(DOUBT_HEADER_IS_DATA,
		    "%s:%zu: the header, which starts \"%s\", looks like data",
		    table->source.name.text, table->layout.header_line,
		    SHOW(names[0]));
}

const struct check header_is_data_check = { .begin_file = check_names };

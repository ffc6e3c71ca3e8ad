/* Chooses the time, the labels and the values where no option names them. */

#include "cmd/csvplot/csvplot.h"
#include "csv/column/convention.h"

static bool
is_free(size_t column)
{
	return !list_has(&job.values, column) &&
	    !list_has(&job.time.columns, column) &&
	    !list_has(&job.groups.columns, column);
}

/* Returns the first free column whose first cell has this type, or NONE. */
static size_t
first_of_type(const struct row *row, enum type type)
{
	for (size_t i = 0;
	     row != NULL && i < MIN(row->count, job.table.header.count); i++)
		if (is_free(i) && type_of(&job.table, row_cell(row, i)) == type)
			return i;
	return NONE;
}

/* Times that are numbers show only by their name and by coming first. */
static size_t
guess_time(const struct row *row)
{
	static const char *const names[] = { "", "t", "x", "time", "date",
		"day", "week", "month", "year", "step" };
	const struct header *const header = &job.table.header;
	const size_t dates = first_of_type(row, TYPE_DATE);

	if (dates != NONE || header->count == 1 ||
	    first_of_type(row, TYPE_NUMBER) != 0)
		return dates;
	for (size_t i = 0; i < LENGTH(names); i++)
		if (text_is_word(trim_spaces(header->names[0]), names[i]))
			return 0;
	return NONE;
}

void
guess_columns(void)
{
	struct header *const header = &job.table.header;
	const struct row *const row = table_peek(&job.table);
	const size_t time = guess_time(row),
		     text = first_of_type(row, TYPE_TEXT);

	if (job.kind == CHART_LINES && job.time.columns.count == 0 &&
	    time != NONE)
		list_add(&job.time.columns, header, time);
	if (job.kind == CHART_BARS && job.groups.columns.count == 0 &&
	    (text != NONE || time != NONE))
		list_add(
		    &job.groups.columns, header, text != NONE ? text : time);
	job.guesses_values = job.values.count == 0;
	for (size_t i = 0;
	     job.guesses_values && i < header->count - header->has_file_column;
	     i++)
		if (is_free(i) && (i != time || job.time.names != NULL))
			list_add(&job.values, header, i);
}

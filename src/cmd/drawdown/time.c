/* Which column is the time, where -t does not say, and how it is measured. */

#include "cmd/drawdown/job.h"
#include "csv/column/convention.h"
#include "lib/date/date_parse.h"
#include "query/agg/library.h"

/* A date that names a group would repeat in it, and 20250131 may be an id. */
static int
fitness_as_time(const struct table *table, size_t column, struct text cell)
{
	const struct list *const groups = &job.summary.groups.columns;

	if (list_has(&job.values, column) || !looks_like_date(cell))
		return 0;
	int fitness = type_of(table, cell) == TYPE_DATE ? 4 : 3;

	for (size_t i = 0; i < groups->count && fitness > 2; i++)
		if (groups->items[i].column == column &&
		    !is_period(groups->items[i].period))
			fitness -= 2;
	return fitness;
}

static size_t
find_dates(const struct table *table, const struct row *row)
{
	size_t found = NONE;
	int best = 0;

	for (size_t i = 0; i < MIN(row->count, table->header.count); i++) {
		const int fitness = fitness_as_time(table, i, row_cell(row, i));

		if (fitness > best) {
			best = fitness;
			found = i;
		}
	}
	return found;
}

static void
guess_time(struct table *table, struct list *time)
{
	const struct row *const row = table_peek(table);
	const size_t column = row != NULL ? find_dates(table, row) : NONE;

	if (column != NONE) {
		list_add(time, &table->header, column);
		remark(
		    "the time is column %s", SHOW(table->header.names[column]));
	} else if (row != NULL || table->files.count > 1)
		die("%s: no column holds a date in the first row; name the time with -t, or "
		    "take the rows as they come with --input-order",
		    table->source.name.text);
}

/* 20250131 orders as a number, but is not 70 days from 20250201. */
static bool
starts_with_date(struct table *table, size_t column)
{
	const struct row *const row = table_peek(table);

	return row != NULL && column < row->count &&
	    looks_like_date(row_cell(row, column));
}

void
choose_time(bool shown)
{
	struct table *const table = &job.summary.table;
	struct list *const time = &job.series.time.columns;

	if (table->header.count == 1 && timing->time == NULL)
		job.series.time.ordering = ORDERING_INPUT;
	if (job.series.time.ordering != ORDERING_INPUT) {
		if (time->count == 0)
			guess_time(table, time);
	} else if (timing->time == NULL || !shown)
		time->count = 0;
	job.series.time.as_dates = time->count > 0 &&
	    metrics_have(IS_LENGTH | IS_YEARLY) &&
	    starts_with_date(table, time->items[0].column);
}

struct value
length_result(
    int128 length, struct instant sample, const struct final_input *in)
{
	return quotient_value(wide_exact(length, EXACT_DIGITS),
	    wide_exact(sample.grain == GRAIN_NUMBER ? 1 : DAY_SECONDS, 0),
	    in->room);
}

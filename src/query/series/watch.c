#include <stdio.h>

#include "csv/column/convention.h"
#include "lib/base/doubt.h"
#include "lib/date/date_parse.h"
#include "lib/date/trend.h"
#include "query/series/watch.h"

#define WATCHED_ROWS 200

/* Unix seconds have ten digits from 2001 on, and pass 32 bits in 2106. */
#define MIN_SECONDS INT64_C(1000000000)
#define MAX_SECONDS INT64_C(4294967296)

/* A counter may run through both sizes, but then has values between them. */
static void
watch_epoch_units(
    struct batch *batch, size_t column, const struct instant *times)
{
	static bool seconds, milliseconds, other;

	for (size_t i = 0; !other && i < batch->count; i++) {
		const int64_t time = times[i].whole;

		if (time >= MIN_SECONDS && time < MAX_SECONDS)
			seconds = true;
		else if (time >= 1000 * MIN_SECONDS &&
		    time < 1000 * MAX_SECONDS)
			milliseconds = true;
		else
			other = times[i].grain != GRAIN_MISSING;
		if (unlikely(seconds && milliseconds)) {
			doubt(DOUBT_EPOCH_UNITS,
			    "%s is in a column that has the sizes of both Unix seconds and milliseconds",
			    batch_location(batch, batch->selected[i], column));
			other = true;
		}
	}
}

void
watch_times(struct batch *batch, const struct time_order *time,
    const struct instant *times)
{
	const size_t column = time->columns.items[0].column;

	if (batch->table->columns[column].type == TYPE_NUMBER &&
	    !wants_dates(time))
		watch_epoch_units(batch, column, times);
}

/* How the dates have gone so far, if they are read in one order. */
struct course {
	struct trend trend;
	bool misfit;
};

static struct {
	size_t rows, column;
	struct course day_first, month_first;
	char first[MESSAGE_SIZE / 2];
} descent = { .column = NONE };

static void
follow(struct course *course, struct text cell, bool month_first,
    enum convention settled)
{
	struct date date;
	bool order_matters;

	if (!date_parse(cell, month_first, &date, &order_matters) ||
	    (order_matters &&
		settled == (month_first ? CONVENTION_DMY : CONVENTION_MDY)))
		course->misfit = true;
	else
		trend_follow(&course->trend, date);
}

static size_t
first_date_column(struct batch *batch, size_t row)
{
	const struct table *const table = batch->table;

	for (size_t column = 0; column < table->header.count; column++)
		if (table->fields[column] != NONE &&
		    type_of(table, cell_text(batch, row, column)) ==
			TYPE_DATE) {
			snprintf(descent.first, sizeof(descent.first), "%s",
			    batch_location(batch, row, column));
			return column;
		}
	return NONE;
}

void
watch_for_descent(struct batch *batch)
{
	const struct table *const table = batch->table;

	for (size_t i = 0; i < batch->count && descent.rows < WATCHED_ROWS;
	     i++) {
		const size_t row = batch->selected[i];

		if (descent.rows++ == 0)
			descent.column = first_date_column(batch, row);
		if (descent.column == NONE ||
		    table->fields[descent.column] == NONE)
			continue;
		const struct text cell = cell_text(batch, row, descent.column);

		if (type_of(table, cell) == TYPE_DATE) {
			follow(&descent.day_first, cell, false,
			    (enum convention)table->options->date_order);
			follow(&descent.month_first, cell, true,
			    (enum convention)table->options->date_order);
		}
	}
	if (descent.rows == WATCHED_ROWS)
		end_descent_watch();
}

static bool
only_falls(const struct course *course)
{
	return !course->misfit && course->trend.fell && !course->trend.rose;
}

static bool
only_rises(const struct course *course)
{
	return !course->misfit && !course->trend.fell;
}

void
end_descent_watch(void)
{
	const struct course *const a = &descent.day_first,
				   *const b = &descent.month_first;

	if ((only_falls(a) && !only_rises(b)) ||
	    (only_falls(b) && !only_rises(a)))
		doubt(DOUBT_NEWEST_FIRST,
		    "%s is the newest of dates that only fall, but the rows were taken as they come",
		    descent.first);
}

/* The checks that go by whether a column's dates rise or fall. */

#include "csv/column/values.h"
#include "lib/date/date_parse.h"
#include "query/check/checks.h"

/* Which ways a sequence of dates has gone. A zeroed trend has seen no date. */
struct trend {
	struct date latest;
	bool rose, fell;
	bool unreadable; /* some cell is no date when it is read this way */
};

static void
follow(struct trend *trend, struct date date)
{
	if (trend->latest.grain != GRAIN_MISSING) {
		trend->rose |= date_compare(date, trend->latest) > 0;
		trend->fell |= date_compare(date, trend->latest) < 0;
	}
	trend->latest = date;
}

static bool
is_in_order(struct trend trend)
{
	return !trend.rose || !trend.fell;
}

/*
 * Dates such as 21.04.30 are read with the year last. If they are in order only
 * with the year first, that is more likely what they mean.
 */
struct year_first {
	size_t column;
	size_t days;       /* not rows, since a log has many rows in a day */
	uint64_t day_text; /* the first 8 bytes of the latest cell */
	struct trend as_read, year_first;
	bool done;
	const char *location; /* where the dates as read fell out of order */
};

#define YEAR_FIRST \
	"%s may have its year first, since only then are the column's dates in order"

static bool
suggests_year_first(const struct year_first *s)
{
	return !is_in_order(s->as_read) && is_in_order(s->year_first);
}

static void
follow_short_year(struct year_first *s, struct batch *batch, size_t row)
{
	const struct text cell = cell_text(batch, row, s->column);
	const bool month_first =
	    convention_of(batch, s->column, TYPE_DATE) == CONVENTION_MDY;
	struct date as_read, year_first;
	bool order_matters;

	if (cell.len >= 8 && load64(cell.data) == s->day_text)
		return;
	s->day_text = load64(cell.data);
	if (!date_parse_as_written(cell, month_first, &as_read, &order_matters))
		return;
	if (!date_parse_year_first(cell, &year_first)) {
		*s = (struct year_first){ .done = true };
		return;
	}
	follow(&s->as_read, day_as_written(date_day(as_read)));
	follow(&s->year_first, day_as_written(date_day(year_first)));
	if (!is_in_order(s->as_read) && s->location == NULL)
		s->location = batch_keep_location(batch, row, s->column);
	s->done = ++s->days == EARLY_ROW_COUNT || !is_in_order(s->year_first);
	if (s->done && suggests_year_first(s))
		doubt_at_row(
		    batch, row, DOUBT_YEAR_FIRST, YEAR_FIRST, s->location);
}

static void
follow_short_years(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct year_first *const s = state;
	struct batch *const batch = rows->batch;

	(void)subject;
	if (!batch->has_short_years)
		return;
	if (s->days == 0)
		s->column = batch->short_year_column;
	for (size_t row = batch->first; row < batch->end && !s->done; row++)
		follow_short_year(s, batch, row);
}

static void
end_short_years(void *state, const struct check_subject *subject, bool whole)
{
	const struct year_first *const s = state;

	(void)subject;
	if (whole && suggests_year_first(s))
		doubt(DOUBT_YEAR_FIRST, YEAR_FIRST, s->location);
	memset(state, 0, sizeof(struct year_first));
}

const struct check year_first_check = { sizeof(struct year_first),
	.rows = follow_short_years, .end_file = end_short_years };

/*
 * Functions such as `last` and `prev` take the rows as they come. If the first
 * column of dates only falls, the table has its newest row first.
 */
struct newest_first {
	size_t rows, column;
	struct trend day_first, month_first;
	const char *location; /* of the first date */
};

size_t
first_date_column(struct batch *batch, size_t row)
{
	const struct table *const table = batch->table;

	for (size_t column = 0; column < table->header.count; column++)
		if (table->fields[column] != NONE &&
		    type_of(table, cell_text(batch, row, column)) == TYPE_DATE)
			return column;
	return NONE;
}

static bool
assumes_oldest_first(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->assumes_oldest_first;
}

static void
follow_in_order(struct trend *trend, struct text cell, enum convention order,
    const struct table *table)
{
	struct date date;
	bool order_matters;

	if (!date_parse(cell, order == CONVENTION_MDY, &date, &order_matters) ||
	    (order_matters &&
		table->options->date_order == other_convention(order)))
		trend->unreadable = true;
	else
		follow(trend, date);
}

/*
 * Whether the dates only fall in one reading, and the other does not contradict
 * that.
 */
static bool
falls_unopposed(struct trend one, struct trend other)
{
	return !one.unreadable && one.fell && !one.rose &&
	    (other.unreadable || other.fell);
}

#define NEWEST_FIRST \
	"%s starts a table whose newest row comes first, but the rows were used in that order"

static bool
only_falls(const struct newest_first *s)
{
	return falls_unopposed(s->day_first, s->month_first) ||
	    falls_unopposed(s->month_first, s->day_first);
}

static void
conclude_newest_first(void *state, const struct check_subject *subject)
{
	const struct newest_first *const s = state;

	(void)subject;
	if (only_falls(s))
		doubt(DOUBT_NEWEST_FIRST, NEWEST_FIRST, s->location);
}

static void
follow_dates(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct newest_first *const s = state;
	struct batch *const batch = rows->batch;
	const struct table *const table = subject->table;
	size_t row = NONE;

	for (size_t i = 0; i < batch->count && s->rows < EARLY_ROW_COUNT; i++) {
		row = batch->selected[i];

		if (s->rows++ == 0 &&
		    (s->column = first_date_column(batch, row)) != NONE)
			s->location =
			    batch_keep_location(batch, row, s->column);
		if (s->column == NONE || table->fields[s->column] == NONE)
			continue;
		const struct text cell = cell_text(batch, row, s->column);

		if (type_of(table, cell) == TYPE_DATE) {
			follow_in_order(
			    &s->day_first, cell, CONVENTION_DMY, table);
			follow_in_order(
			    &s->month_first, cell, CONVENTION_MDY, table);
		}
	}
	if (row != NONE && s->rows == EARLY_ROW_COUNT && only_falls(s))
		doubt_at_row(
		    batch, row, DOUBT_NEWEST_FIRST, NEWEST_FIRST, s->location);
}

const struct check newest_first_check = { sizeof(struct newest_first),
	assumes_oldest_first, follow_dates, conclude_newest_first };

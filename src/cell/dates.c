#include "cell/dates.h"
#include "base/memory.h"
#include "cell/short_years.h"
#include "value/date_layout.h"
#include "value/date_parse.h"

/* Keeps the days of years 0 to 9999 clear of MEMO_MISS. */
#define DAY_BIAS 1000000

/* The static functions give dates as they are written, not yet in the zone. */

static NOINLINE bool
parse_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	const enum way way = way_of(batch, column, TYPE_DATE);
	const struct text cell = cell_text(batch, row, column);
	const bool missing = is_missing(cell, &batch->table->options->missing);
	bool order_matters;

	if (!missing &&
	    date_parse_as_written(cell, way == WAY_MDY, date, &order_matters) &&
	    (way != WAY_NONE || !order_matters)) {
		note_short_year(batch, column, cell);
		return true;
	}
	*date = (struct date){ .grain = GRAIN_MISSING };
	return missing ||
	    count_as_missing(batch, row, column, TYPE_DATE, strictness);
}

/* Days recur, so each spelling of one is parsed once for each convention. */
static struct memo *
days_known(struct batch *batch, size_t column)
{
	struct memo **const memo =
	    &batch->days[way_of(batch, column, TYPE_DATE)];

	if (*memo == NULL)
		*memo = allocate(1, sizeof(struct memo));
	return *memo;
}

INLINE struct date
recalled_day(uint32_t known)
{
	return day_as_written((int64_t)known - DAY_BIAS);
}

/* Another thread may have settled the column since the memo was chosen. */
INLINE void
remember_day(struct batch *batch, struct memo *memo, size_t row, size_t column,
    struct date date)
{
	if (date.grain == GRAIN_DAY && !memo_is_full(memo) &&
	    memo == days_known(batch, column))
		memo_add(memo, ended_cell(cursor_on(batch, column), row),
		    (uint32_t)(date.seconds / DAY_SECONDS + DAY_BIAS));
}

/* A --date-format comes before the spellings that the fast readers know. */
static bool
can_hurry(const struct batch *batch)
{
	return can_parse_fast(batch->table) && date_settings.pattern_count == 0;
}

static enum day_order
day_order_of(const struct batch *batch, size_t column)
{
	const enum way way = way_of(batch, column, TYPE_DATE);

	return way == WAY_NONE ? DAY_UNSETTLED :
	    way == WAY_DMY     ? DAY_FIRST :
				 DAY_SECOND;
}

static bool
read_one(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	const struct cursor cursor = cursor_on(batch, column);

	if (can_hurry(batch) &&
	    fast_date(unquoted(raw_cell(cursor, row)),
		day_order_of(batch, column), date))
		return true;
	struct memo *const memo = days_known(batch, column);
	const uint32_t known = memo_find(memo, ended_cell(cursor, row));

	if (known != MEMO_MISS)
		*date = recalled_day(known);
	else if (!parse_date(batch, row, column, strictness, date))
		return false;
	else
		remember_day(batch, memo, row, column, *date);
	return true;
}

bool
read_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	if (!read_one(batch, row, column, strictness, date))
		return false;
	*date = date_in_zone(*date);
	return true;
}

static bool
read_days(struct batch *batch, size_t column, enum strictness strictness,
    struct date *restrict dates)
{
	uint32_t *const known = batch_vector(batch, sizeof(*known));
	struct memo *const memo = days_known(batch, column);

	batch_recall(batch, memo, column, known);
	for (size_t i = 0, count = batch->count; i < count; i++)
		if (likely(known[i] != MEMO_MISS))
			dates[i] = recalled_day(known[i]);
		else if (read_one(batch, batch->live[i], column, strictness,
			     &dates[i]))
			remember_day(
			    batch, memo, batch->live[i], column, dates[i]);
		else
			return false;
	return true;
}

/* Each cell that breaks the layout becomes the model for those after it. */
static bool
read_timestamps(struct batch *batch, size_t column, enum strictness strictness,
    struct date *restrict dates)
{
	const struct cursor cursor = cursor_on(batch, column);
	const enum day_order order = day_order_of(batch, column);
	const uint32_t *const live = batch->live;
	struct date_layout layout = NO_LAYOUT;

	for (size_t i = 0, count = batch->count; i < count; i++) {
		const struct text cell = unquoted(raw_cell(cursor, live[i]));

		if (likely(layout_read(&layout, cell, order, &dates[i])))
			continue;
		if (!read_one(batch, live[i], column, strictness, &dates[i]))
			return false;
		layout_learn(&layout, cell, dates[i], order);
	}
	return true;
}

static bool
read_by_pattern(struct batch *batch, size_t column, enum strictness strictness,
    struct date *restrict dates)
{
	const struct cursor cursor = cursor_on(batch, column);

	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->live[i];

		if (date_pattern_read(date_settings.patterns,
			unquoted(raw_cell(cursor, row)),
			&dates[i]) != PATTERN_DATE &&
		    !read_one(batch, row, column, strictness, &dates[i]))
			return false;
	}
	return true;
}

/* Times do not recur, so a column that has them is not looked up. */
static bool
has_times(struct batch *batch, size_t column)
{
	struct date date;
	bool order_matters;

	for (size_t i = 0; i < batch->count; i++) {
		const struct text cell =
		    cell_text(batch, batch->live[i], column);

		if (is_missing(cell, &batch->table->options->missing))
			continue;
		return text_has(cell, ':') ||
		    (date_parse_as_written(
			 cell, false, &date, &order_matters) &&
			date.grain > GRAIN_DAY);
	}
	return false;
}

static bool
read_all(struct batch *batch, size_t column, enum strictness strictness,
    struct date *dates)
{
	if (!can_parse_fast(batch->table) || !has_times(batch, column))
		return read_days(batch, column, strictness, dates);
	return date_settings.pattern_count > 0 ?
	    read_by_pattern(batch, column, strictness, dates) :
	    read_timestamps(batch, column, strictness, dates);
}

struct date *
read_dates(struct batch *batch, size_t column, enum strictness strictness)
{
	struct date *const dates = batch_vector(batch, sizeof(*dates));

	if (!read_all(batch, column, strictness, dates))
		return NULL;
	if (zone_is_set)
		dates_move_to_zone(dates, batch->count);
	return dates;
}

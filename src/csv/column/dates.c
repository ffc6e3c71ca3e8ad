/*
 * Reads cells as dates. A column goes to one of four readers: for runs of ISO
 * days, for timestamps of a fixed layout, for a --date-format, or for recurring
 * days, which are memoized. The static functions give dates as written;
 * read_date and read_dates then move them to the time zone.
 */

#include "csv/column/values.h"
#include "lib/base/memory.h"
#include "lib/date/date_layout.h"
#include "lib/date/date_parse.h"

/* Keeps the days of years 0 to 9999 clear of MEMO_MISS. */
#define DAY_BIAS 1000000

#define SAMPLED_DAYS 8

/* Learning a layout costs about as much as it saves on this many cells. */
#define BREAK_EVEN_CELLS 8

/* Tells the commit of a date such as 21.04.30, whose year might come first. */
static void
note_short_year(struct batch *batch, size_t column, struct text cell)
{
	struct date date;

	if (!batch->has_short_years && date_settings.order == ORDER_UNSTATED &&
	    date_settings.pattern_count == 0 &&
	    date_parse_year_first(cell, &date)) {
		batch->has_short_years = true;
		batch->short_year_column = column;
	}
}

static NOINLINE bool
parse_date(struct batch *batch, size_t row, size_t column, enum strictness mode,
    struct date *date)
{
	const enum convention convention =
	    convention_of(batch, column, TYPE_DATE);
	const struct text cell = cell_text(batch, row, column);
	const bool missing = is_missing(cell, &batch->table->options->missing);
	bool order_matters;

	if (!missing &&
	    date_parse_as_written(
		cell, convention == CONVENTION_MDY, date, &order_matters) &&
	    (convention != CONVENTION_NONE || !order_matters)) {
		note_short_year(batch, column, cell);
		return true;
	}
	*date = (struct date){ .grain = GRAIN_MISSING };
	return missing || count_as_missing(batch, row, column, TYPE_DATE, mode);
}

/*
 * Returns the memo for the column's date order. Days recur, so each spelling is
 * parsed once for each order.
 */
static struct memo *
day_memo(struct batch *batch, size_t column)
{
	struct memo **const memo =
	    &batch->days[convention_of(batch, column, TYPE_DATE)];

	if (*memo == NULL)
		*memo = allocate(1, sizeof(struct memo));
	return *memo;
}

INLINE struct date
memoized_day(uint32_t known)
{
	return day_as_written((int64_t)known - DAY_BIAS);
}

/* A --date-format takes precedence over the spellings of the fast readers. */
static bool
can_use_fast_readers(const struct batch *batch)
{
	return can_parse_fast(batch->table) && date_settings.pattern_count == 0;
}

static enum date_order
date_order_of(const struct batch *batch, size_t column)
{
	const enum convention convention =
	    convention_of(batch, column, TYPE_DATE);

	return convention == CONVENTION_NONE ? ORDER_UNSTATED :
	    convention == CONVENTION_DMY     ? ORDER_DMY :
					       ORDER_MDY;
}

INLINE bool
read_fast(struct batch *batch, size_t row, size_t column, struct date *date)
{
	return can_use_fast_readers(batch) &&
	    fast_date(unquoted(raw_cell(cursor_on(batch, column), row)),
		date_order_of(batch, column), date);
}

static bool
read_by_memo(struct batch *batch, size_t row, size_t column,
    enum strictness mode, struct date *date)
{
	const struct text key =
	    cell_with_terminator(cursor_on(batch, column), row);
	struct memo *const memo = day_memo(batch, column);
	const uint32_t known = memo_find(memo, key);

	if (known != MEMO_MISS) {
		*date = memoized_day(known);
		return true;
	}
	if (!read_fast(batch, row, column, date) &&
	    !parse_date(batch, row, column, mode, date))
		return false;

	/* The commit may have inferred the date order meanwhile. */
	if (date->grain == GRAIN_DAY && memo == day_memo(batch, column))
		memo_add(memo, key,
		    (uint32_t)(date->seconds / DAY_SECONDS + DAY_BIAS));
	return true;
}

static bool
read_one(struct batch *batch, size_t row, size_t column, enum strictness mode,
    struct date *date)
{
	return read_fast(batch, row, column, date) ||
	    read_by_memo(batch, row, column, mode, date);
}

bool
read_date(struct batch *batch, size_t row, size_t column, enum strictness mode,
    struct date *date)
{
	if (!read_one(batch, row, column, mode, date))
		return false;
	*date = date_in_zone(*date);
	return true;
}

static bool
read_recurring(struct batch *batch, size_t column, enum strictness mode,
    struct date *restrict dates)
{
	uint32_t *const known = batch_array(batch, sizeof(*known));

	batch_lookup(batch, day_memo(batch, column), column, known);
	for (size_t i = 0, count = batch->count; i < count; i++)
		if (likely(known[i] != MEMO_MISS))
			dates[i] = memoized_day(known[i]);
		else if (!read_by_memo(batch, batch->selected[i], column, mode,
			     &dates[i]))
			return false;
	return true;
}

/*
 * Reads cells while they are YYYY-MM-DD, and returns how many it read. The year
 * and month are parsed only when they change.
 */
static NOINLINE size_t
read_iso_run(struct cursor cursor, const uint32_t *selected, size_t count,
    struct date *restrict dates)
{
	uint64_t month = 0;
	uint32_t month_length = 0;
	int32_t first_day = 0;

	for (size_t i = 0; i < count; i++) {
		struct text cell = raw_cell(cursor, selected[i]);

		if (unlikely(cell.len != 10) &&
		    (cell = unquoted(cell)).len != 10)
			return i;
		const uint32_t past_first = pair_value(cell.data + 8) - 1;

		if (unlikely(load64(cell.data) != month ||
			past_first >= month_length)) {
			if (!fast_iso_day(cell.data, &first_day))
				return i;
			first_day -= (int32_t)past_first;
			month = load64(cell.data);
			month_length = month_lengths[pair_value(cell.data + 5)];
		}
		dates[i] = day_as_written(first_day + (int32_t)past_first);
	}
	return count;
}

static bool
read_iso_days(struct batch *batch, size_t column, enum strictness mode,
    struct date *dates)
{
	const uint32_t *const selected = batch->selected;

	for (size_t i = 0; i < batch->count; i++) {
		i += read_iso_run(cursor_on(batch, column), selected + i,
		    batch->count - i, dates + i);
		if (i < batch->count &&
		    !read_one(batch, selected[i], column, mode, &dates[i]))
			return false;
	}
	return true;
}

/* Times seldom recur, so the first --date-format is tried before the memo. */
INLINE bool
read_time(struct batch *batch, size_t row, size_t column, enum strictness mode,
    struct date *date)
{
	return (date_settings.pattern_count > 0 &&
		   date_pattern_read(date_settings.patterns,
		       unquoted(raw_cell(cursor_on(batch, column), row)),
		       date) == PATTERN_DATE) ||
	    read_one(batch, row, column, mode, date);
}

/* Reads cells while they fit the layout, and returns how many it read. */
static NOINLINE size_t
read_layout_run(const struct date_layout *restrict layout, struct cursor cursor,
    const uint32_t *selected, size_t count, struct date *restrict dates)
{
	size_t i = 0;

	while (i < count &&
	    layout_read(layout, raw_cell(cursor, selected[i]), &dates[i]))
		i++;
	return i;
}

/*
 * Reads cells by a layout learned from an earlier cell. After `patience`
 * consecutive misfits, it learns a new layout. `patience` doubles whenever a
 * layout fits too few cells to repay the learning.
 */
static bool
read_timestamps(struct batch *batch, size_t column, enum strictness mode,
    struct date *dates)
{
	const struct cursor cursor = cursor_on(batch, column);
	const uint32_t *const selected = batch->selected;
	struct date_layout layout = NO_LAYOUT;
	size_t fits = 0, misfits = 0, patience = 1;

	for (size_t i = 0; i < batch->count; i++) {
		const size_t run = read_layout_run(
		    &layout, cursor, selected + i, batch->count - i, dates + i);

		if ((i += run) == batch->count)
			break;
		if (!read_time(batch, selected[i], column, mode, &dates[i]))
			return false;
		fits += run;
		misfits = run > 0 ? 1 : misfits + 1;
		if (misfits >= patience && dates[i].grain != GRAIN_MISSING) {
			layout_learn(
			    &layout, raw_cell(cursor, selected[i]), dates[i]);
			if (date_settings.pattern_count > 0 &&
			    !layout_suits(&layout, date_settings.patterns))
				layout = NO_LAYOUT;
			patience = fits >= BREAK_EVEN_CELLS ? 2 : 2 * patience;
			fits = misfits = 0;
		}
	}
	return true;
}

static bool
read_by_pattern(struct batch *batch, size_t column, enum strictness mode,
    struct date *restrict dates)
{
	for (size_t i = 0; i < batch->count; i++)
		if (!read_time(
			batch, batch->selected[i], column, mode, &dates[i]))
			return false;
	return true;
}

static struct text
first_filled_cell(struct batch *batch, size_t column)
{
	struct text cell = { 0 };

	for (size_t i = 0; i < batch->count; i++) {
		cell = cell_text(batch, batch->selected[i], column);
		if (!is_missing(cell, &batch->table->options->missing))
			break;
	}
	return cell;
}

/*
 * Whether most sampled cells are in the month of `first`. On shuffled days,
 * read_iso_run would mispredict a branch at each change of month.
 */
static bool
keeps_to_month(struct batch *batch, size_t column, struct text first)
{
	size_t alike = 0;

	for (size_t i = 0; i < MIN(batch->count, SAMPLED_DAYS); i++) {
		const struct text cell =
		    cell_text(batch, batch->selected[i], column);

		alike +=
		    cell.len == 10 && memcmp(cell.data, first.data, 8) == 0;
	}
	return 2 * alike > MIN(batch->count, SAMPLED_DAYS);
}

/* Every reader is correct for any cells, so a sample just picks the fastest. */
static bool
read_all(struct batch *batch, size_t column, enum strictness mode,
    struct date *dates)
{
	const struct text cell = first_filled_cell(batch, column);
	struct date date;
	int32_t day;

	if (can_use_fast_readers(batch) && cell.len == 10 &&
	    fast_iso_day(cell.data, &day) &&
	    keeps_to_month(batch, column, cell))
		return read_iso_days(batch, column, mode, dates);
	if (can_use_fast_readers(batch) && cell.len > 10 && text_has(cell, ':'))
		return read_timestamps(batch, column, mode, dates);
	if (can_parse_fast(batch->table) && date_settings.pattern_count > 0 &&
	    cell.len > 0 &&
	    date_pattern_read(date_settings.patterns, cell, &date) ==
		PATTERN_DATE &&
	    date.grain > GRAIN_DAY)
		return text_has(cell, ':') ?
		    read_timestamps(batch, column, mode, dates) :
		    read_by_pattern(batch, column, mode, dates);
	return read_recurring(batch, column, mode, dates);
}

struct date *
read_dates(struct batch *batch, size_t column, enum strictness mode)
{
	struct date *const dates = batch_array(batch, sizeof(*dates));

	if (!read_all(batch, column, mode, dates))
		return NULL;
	if (zone_is_set)
		dates_move_to_zone(dates, batch->count);
	return dates;
}

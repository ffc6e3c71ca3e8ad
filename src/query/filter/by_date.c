/* Conditions whose value is a date, which stands for a span of time. */

#include "csv/column/convention.h"
#include "lib/date/clock.h"
#include "lib/date/date_parse.h"
#include "lib/date/duration.h"
#include "query/filter/kinds.h"

/* From 1980 to 2099, a number that fits a --date-format is a likely date. */
#define LIKELY_START INT64_C(315532800)
#define LIKELY_END INT64_C(4102444800)

static void
set_span(struct condition *c, struct date date)
{
	c->by_clock = date.grain <= GRAIN_DAY;
	c->start = c->by_clock ?
	    (int128)date_day(date) * DAY_SECONDS * SECOND_NANOS :
	    date_nanos(date, false);
	c->end = c->start + MAX(1, (int128)date_span(date) * SECOND_NANOS);
}

static bool
compile_year(struct condition *c)
{
	struct date date;

	c->is_year = !is_code(c->value) && year_argument_parse(c->value, &date);
	if (c->is_year)
		set_span(c, date);
	return c->is_year;
}

bool
compile_date(struct condition *c)
{
	struct numeral numeral;
	struct date date;

	if (numeral_parse_plain(c->value, &numeral) &&
	    !looks_like_date(c->value))
		return compile_year(c);
	if (!date_argument_parse(c->value, &date))
		return false;
	set_span(c, date);
	return true;
}

bool
compile_relative_date(struct condition *c, struct header *header)
{
	struct text rest = c->value;
	struct date date;

	if (!text_take_word(&rest, "today") && !text_take_word(&rest, "now"))
		return false;
	if (rest.len == 0 && header_has_name(header, c->value))
		die_usage(
		    "in %s, \"%s\" names a column; compare with that by --compare, "
		    "or with the clock by %s+0d",
		    SHOW_STRING(c->source), SHOW(c->value), SHOW(c->value));
	if (relative_date_parse(c->value, &date)) {
		set_span(c, date);
		return true;
	}
	rest = trim_spaces(rest);
	if (text_take(&rest, "-") || text_take(&rest, "+"))
		die_usage(
		    "in %s, \"%s\" is no duration that keeps to the years 0 to 9999; "
		    "write " DURATION_FORM ", as in today-7d",
		    SHOW_STRING(c->source), SHOW(rest));
	return false;
}

/*
 * --date-format applies to every column, but some hold true numbers, so the
 * first row decides for this column.
 */
bool
has_numbers_for_dates(const struct condition *c, struct table *table)
{
	if (!numbers_are_dates() ||
	    !(c->is_year ? c->end > (int128)LIKELY_START * SECOND_NANOS &&
			c->start < (int128)LIKELY_END * SECOND_NANOS :
			   matches_date_format(c->value)))
		return false;
	const struct row *const row = table_peek(table);
	const size_t field = table->fields[c->column];

	return row == NULL || field >= row->count ||
	    is_missing(row_cell(row, field), &table->options->missing) ||
	    matches_date_format(row_cell(row, field));
}

/* Merges a lower bound and then an upper bound into one span. */
bool
absorb_date(struct condition *c, const struct condition *next)
{
	if (c->by_clock != next->by_clock || c->is_year != next->is_year ||
	    ((c->wanted & ~IS_EQUAL) != IS_GREATER) ||
	    ((next->wanted & ~IS_EQUAL) != IS_LESS))
		return false;
	const int128 end = next->wanted & IS_EQUAL ? next->end : next->start;

	c->start = c->wanted & IS_EQUAL ? c->start : c->end;
	c->end = MAX(c->start, end);
	c->wanted = IS_EQUAL;
	return true;
}

/* Fails on a cell such as 45678, which may be a spreadsheet's day number. */
static bool
check_not_serial(struct batch *batch, size_t row, size_t column)
{
	return !looks_like_serial(cell_text(batch, row, column)) ||
	    cell_is_missing(batch, row, column) ||
	    batch_fail(batch, CELL_BAD_DATE, row, column, NULL);
}

/*
 * The value was taken for a year on the evidence of one row, which may have
 * misled. Fails on a number that makes an unlikely date.
 */
static bool
check_likely_dates(
    const struct condition *c, struct batch *batch, const struct date *dates)
{
	for (size_t i = 0; i < batch->count; i++)
		if (dates[i].grain != GRAIN_MISSING &&
		    (dates[i].seconds < LIKELY_START ||
			dates[i].seconds >= LIKELY_END) &&
		    !looks_like_date(
			cell_text(batch, batch->selected[i], c->column)))
			return batch_fail(batch, CELL_FATAL, batch->selected[i],
			    c->column,
			    "is an unlikely date, so the condition's value may be no year; "
			    "write a number as in 2025.0, or a date as in 2025-01");
	return true;
}

bool
apply_date(const struct condition *c, struct batch *batch,
    unsigned char *restrict keep)
{
	const struct date *const dates =
	    read_dates(batch, c->column, strictness_of(c));
	const size_t count = batch->count;
	const unsigned wanted = c->wanted;

	if (dates == NULL ||
	    (c->is_year && !check_likely_dates(c, batch, dates)))
		return false;
	for (size_t i = 0; i < count; i++)
		keep[i] = wanted >> compare_with_date(c, dates[i]) & 1;
	for (size_t i = 0; !c->ordered && i < count; i++)
		if (dates[i].grain == GRAIN_MISSING &&
		    !check_not_serial(batch, batch->selected[i], c->column))
			return false;
	return true;
}

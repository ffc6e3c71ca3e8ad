/* Conditions whose value is a date, and so a span of time. */

#include "cell/convention.h"
#include "match/kinds.h"
#include "value/date_parse.h"

bool
compile_date(struct condition *c, const struct table_options *options)
{
	enum way way = ways_to_read(TYPE_DATE, c->value);
	struct date date;
	bool order_matters;

	if (way == WAY_AMBIGUOUS &&
	    (way = (enum way)options->date_order) == WAY_NONE)
		die_usage(
		    "\"%s\" can be read day first or month first; write it as "
		    "YYYY-MM-DD, give --date-order, or use === for text",
		    SHOW(c->value));
	if (way == WAY_NONE)
		return false;
	date_parse(c->value, way == WAY_MDY, &date, &order_matters);
	c->by_clock = date.grain <= GRAIN_DAY;
	c->start = date_nanos(date, c->by_clock);
	c->end = c->start + MAX(1, (int128)date_span(date) * SECOND_NANOS);
	return true;
}

static int128
lower_bound(const struct condition *c)
{
	return c->wanted & ONLY_EQUAL ? c->start : c->end;
}

static int128
upper_bound(const struct condition *c)
{
	return c->wanted & ONLY_EQUAL ? c->end : c->start;
}

bool
absorb_date(struct condition *c, const struct condition *next)
{
	if (c->by_clock != next->by_clock ||
	    ((c->wanted & ~ONLY_EQUAL) != OUTCOME_BIT(GREATER)) ||
	    ((next->wanted & ~ONLY_EQUAL) != OUTCOME_BIT(LESS)))
		return false;
	c->start = lower_bound(c);
	c->end = MAX(c->start, upper_bound(next));
	c->wanted = ONLY_EQUAL;
	return true;
}

bool
refuse_serial(struct batch *batch, size_t row, size_t column)
{
	return !looks_like_serial(cell_text(batch, row, column)) ||
	    cell_is_missing(batch, row, column) ||
	    batch_trouble(batch, TROUBLE_DATE, row, column, NULL);
}

bool
apply_date(const struct condition *c, struct batch *batch,
    unsigned char *restrict keep)
{
	const struct date *const dates =
	    read_dates(batch, c->column, strictness_of(c));
	const size_t count = batch->count;
	const unsigned wanted = c->wanted;

	if (dates == NULL)
		return false;
	for (size_t i = 0; i < count; i++)
		keep[i] = wanted >> date_outcome(c, dates[i]) & 1;
	for (size_t i = 0; !c->ordered && i < count; i++)
		if (dates[i].grain == GRAIN_MISSING &&
		    !refuse_serial(batch, batch->live[i], c->column))
			return false;
	return true;
}

#include <stdio.h>

#include "csv/column/short_years.h"
#include "csv/column/values.h"
#include "lib/base/doubt.h"
#include "lib/date/date_parse.h"
#include "lib/date/trend.h"

/* Counted in days, as a log may have any number of rows in one. */
#define WATCHED_DAYS 200

static struct watch {
	size_t column, days;
	uint64_t day_text;
	struct trend as_read, year_first;
	bool over;
	char location[MESSAGE_SIZE / 2]; /* where the order as read broke */
} watch;

void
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

static void
judge(void)
{
	if (!is_in_order(watch.as_read) && is_in_order(watch.year_first))
		doubt(DOUBT_YEAR_FIRST,
		    "%s is among dates that are in order only if the year comes first",
		    watch.location);
	watch.over = true;
}

static void
follow_row(struct batch *batch, size_t row)
{
	const struct text cell = cell_text(batch, row, watch.column);
	const bool month_first =
	    convention_of(batch, watch.column, TYPE_DATE) == CONVENTION_MDY;
	struct date as_read, year_first;
	bool order_matters;

	if (cell.len >= 8 && load64(cell.data) == watch.day_text)
		return;
	watch.day_text = load64(cell.data);
	if (!date_parse_as_written(cell, month_first, &as_read, &order_matters))
		return;
	if (!date_parse_year_first(cell, &year_first)) {
		watch = (struct watch){ .over = true };
		return;
	}
	trend_follow(&watch.as_read, day_as_written(date_day(as_read)));
	trend_follow(&watch.year_first, day_as_written(date_day(year_first)));
	if (!is_in_order(watch.as_read) && watch.location[0] == '\0')
		snprintf(watch.location, sizeof(watch.location), "%s",
		    batch_location(batch, row, watch.column));
	if (++watch.days == WATCHED_DAYS || !is_in_order(watch.year_first))
		judge();
}

void
watch_short_years(struct batch *batch, size_t first, size_t end)
{
	if (!batch->has_short_years)
		return;
	if (watch.days == 0)
		watch.column = batch->short_year_column;
	for (size_t row = first; row < end && !watch.over; row++)
		follow_row(batch, row);
}

void
end_short_year_watch(void)
{
	judge();
	watch = (struct watch){ 0 };
}

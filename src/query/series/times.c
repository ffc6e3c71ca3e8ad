/*
 * Reading times from a column of dates or numbers, or from a day and a time of
 * day.
 */

#include "query/series/times.h"
#include "csv/column/values.h"
#include "lib/date/date_parse.h"

void
time_order_init(struct time_order *order, const struct timing *options)
{
	*order = (struct time_order){ .names = options->time,
		.ties = options->ties,
		.memory = options->memory };
	if (options->input_order)
		order->ordering = ORDERING_INPUT;
	else if (options->sorted)
		order->ordering = ORDERING_VERIFY;
}

bool
times_bind(struct time_order *time, struct header *header)
{
	if (!list_bind(&time->columns, header, time->names, NULL))
		return false;
	return time->columns.count <= 2 ||
	    header_complain(header,
		"-t takes one column, or DATE,TIME, and \"%s\" names %zu",
		SHOW_STRING(time->names), time->columns.count);
}

bool
wants_dates(const struct time_order *time)
{
	return time->as_dates || time->columns.count == 2 ||
	    numbers_are_dates();
}

static bool
read_numeric_times(struct batch *batch, size_t column, struct instant *times)
{
	const struct number *const numbers =
	    read_numbers(batch, column, STRICT);

	for (size_t i = 0; numbers != NULL && i < batch->count; i++) {
		if (numbers[i].kind == NUMBER_MISSING)
			times[i] = instant_at(0, 0, GRAIN_MISSING);
		else if (!instant_of_number(numbers[i], &times[i])) {
			const struct numeral numeral =
			    spelling_of(batch, batch->selected[i], column);

			if (!instant_of_numeral(&numeral, &times[i]))
				return batch_fail(batch, CELL_BAD_ROW,
				    batch->selected[i], column,
				    "is too large for a time; check the column, or use --skip-bad");
		}
	}
	return numbers != NULL;
}

/* A day whose time is missing cannot be put in order, so it is missing too. */
static bool
add_times_of_day(struct batch *batch, size_t day_column, size_t time_column,
    struct date *dates)
{
	const bool fast = can_parse_fast(batch->table);

	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->selected[i];
		const struct text cell = cell_text(batch, row, time_column);
		struct date time = { 0 };

		if (dates[i].grain == GRAIN_MISSING)
			continue;
		if (dates[i].grain < GRAIN_DAY)
			return batch_fail(batch, CELL_BAD_ROW, row, day_column,
			    "is longer than a day, so it cannot have a time; give -t this column alone");
		const bool is_plain = fast && fast_clock(cell, &time);

		if (!is_plain &&
		    is_missing(cell, &batch->table->options->missing))
			dates[i] = (struct date){ .grain = GRAIN_MISSING };
		else if (is_plain || time_parse(cell, &time))
			dates[i] = date_join(dates[i], time);
		else
			return batch_fail(batch, CELL_BAD_ROW, row, time_column,
			    "is not a time of day, such as 9:30 or 09:30:15; correct it, or use --skip-bad");
	}
	return true;
}

struct date *
read_time_dates(struct batch *batch, const struct time_order *time)
{
	const struct list_item *const items = time->columns.items;
	struct date *const dates = read_dates(batch, items[0].column, STRICT);

	if (dates == NULL ||
	    (time->columns.count == 2 &&
		!add_times_of_day(
		    batch, items[0].column, items[1].column, dates)))
		return NULL;
	return dates;
}

struct instant *
times_of_dates(struct batch *batch, const struct date *dates)
{
	struct instant *restrict const times =
	    batch_array(batch, sizeof(*times));

	if (dates == NULL)
		return NULL;
	for (size_t i = 0, count = batch->count; i < count; i++)
		times[i] = instant_of_date(dates[i]);
	return times;
}

struct instant *
read_times(struct batch *batch, const struct time_order *time)
{
	const size_t column = time->columns.items[0].column;
	enum type type = TYPE_DATE;

	if (!wants_dates(time) && !read_type(batch, column, STRICT, &type))
		return NULL;
	if (type != TYPE_NUMBER)
		return times_of_dates(batch, read_time_dates(batch, time));
	struct instant *const times = batch_array(batch, sizeof(*times));

	return read_numeric_times(batch, column, times) ? times : NULL;
}

bool
refuse_timeless(struct batch *batch, size_t row, size_t column)
{
	return batch_fail(batch, CELL_BAD_ROW, row, column,
	    "has no time beside it; fill that in, or use --skip-bad");
}

void
number_rows(const struct batch *batch, struct instant *times)
{
	const size_t first = batch->table->earlier_rows + batch->first_row + 1;

	for (size_t i = 0; i < batch->count; i++)
		times[i] = instant_at(
		    (int64_t)(first + batch->selected[i]), 0, GRAIN_NUMBER);
}

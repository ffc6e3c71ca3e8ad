#include "timeline/times.h"
#include "cell/values.h"
#include "store/sorter.h"
#include "value/date_parse.h"

struct timing timing = { .memory = DEFAULT_MEMORY };

static const char *const tie_orders[] = {
	[TIES_INPUT - 1] = "input", [TIES_REVERSE - 1] = "reverse", NULL
};

const struct option_spec time_options[] = {
	{ 't', "time", "COLUMN", "dates, timestamps or numbers; or DATE,TIME",
	    ARG_COLUMNS, .text = &timing.time },
	{ 0, "ties", "input|reverse", "the order of rows of equal time",
	    ARG_CHOICE, .count = &timing.ties, .choices = tie_orders },
	{ 0, "input-order", NULL, "take the rows as they come", ARG_NONE,
	    .flag = &timing.input_order },
	{ 0 },
};

const struct option_spec timeline_options[] = {
	{ 0, "sorted", NULL, "the rows are in time order; stream them",
	    ARG_NONE, .flag = &timing.sorted },
	{ 0, "memory", "SIZE",
	    "sort in this much, then spill to $TMPDIR (256M)", ARG_SIZE,
	    .count = &timing.memory, .least = 1, .most = SIZE_MAX / 2 },
	{ 0 },
};

void
check_time_options(void)
{
	usage_if(timing.sorted && timing.input_order,
	    "--sorted checks the times, and --input-order ignores them");
	usage_if(timing.ties == TIES_REVERSE &&
		(timing.sorted || timing.input_order),
	    "--ties=reverse moves rows, so it cannot go with --sorted or --input-order");
}

bool
times_bind(struct time_columns *time, struct header *header)
{
	if (!list_bind(&time->list, header, timing.time, NULL))
		return false;
	return time->list.count <= 2 ||
	    header_complain(header,
		"-t takes one column, or DATE,TIME, and \"%s\" names %zu",
		SHOW_STRING(timing.time), time->list.count);
}

bool
wants_dates(const struct time_columns *time)
{
	return time->as_dates || time->list.count == 2 || numbers_are_dates();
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
			    spelling_of(batch, batch->live[i], column);

			if (!instant_of_numeral(&numeral, &times[i]))
				return batch_trouble(batch, TROUBLE_BAD_ROW,
				    batch->live[i], column,
				    "is too large for a time; check the column, or use --skip-bad");
		}
	}
	return numbers != NULL;
}

/* A day without its time has no place among the others, and so is missing. */
static bool
add_times_of_day(struct batch *batch, size_t day_column, size_t time_column,
    struct date *dates)
{
	const bool fast = can_parse_fast(batch->table);

	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->live[i];
		const struct text cell = cell_text(batch, row, time_column);
		struct date time = { 0 };

		if (dates[i].grain == GRAIN_MISSING)
			continue;
		if (dates[i].grain < GRAIN_DAY)
			return batch_trouble(batch, TROUBLE_BAD_ROW, row,
			    day_column,
			    "is longer than a day, so it cannot have a time; give -t this column alone");
		const bool is_plain = fast && fast_clock(cell, &time);

		if (!is_plain &&
		    is_missing(cell, &batch->table->options->missing))
			dates[i] = (struct date){ .grain = GRAIN_MISSING };
		else if (is_plain || time_parse(cell, &time))
			dates[i] = date_join(dates[i], time);
		else
			return batch_trouble(batch, TROUBLE_BAD_ROW, row,
			    time_column,
			    "is not a time of day, such as 9:30 or 09:30:15; mend it, or use --skip-bad");
	}
	return true;
}

struct instant *
read_times(struct batch *batch, const struct time_columns *time)
{
	struct instant *restrict const times =
	    batch_vector(batch, sizeof(*times));
	const size_t column = time->list.items[0].column, count = batch->count;
	enum type type = TYPE_DATE;

	if (!wants_dates(time) && !read_type(batch, column, STRICT, &type))
		return NULL;
	if (type == TYPE_NUMBER)
		return read_numeric_times(batch, column, times) ? times : NULL;
	struct date *const dates = read_dates(batch, column, STRICT);

	if (dates == NULL ||
	    (time->list.count == 2 &&
		!add_times_of_day(
		    batch, column, time->list.items[1].column, dates)))
		return NULL;
	for (size_t i = 0; i < count; i++)
		times[i] = instant_of_date(dates[i]);
	return times;
}

bool
refuse_timeless(struct batch *batch, size_t row, size_t column)
{
	return batch_trouble(batch, TROUBLE_BAD_ROW, row, column,
	    "has no time beside it; fill that in, or use --skip-bad");
}

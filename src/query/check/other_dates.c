/*
 * The checks that read dates which the tool itself does not: a second column of
 * dates, and the times of mape's forecasts. A cell that cannot be read is
 * passed over.
 */

#include "csv/column/values.h"
#include "lib/base/memory.h"
#include "lib/date/date_parse.h"
#include "query/check/checks.h"

#define SAMPLED_FORECASTS 10000

/*
 * Gives a missing time unless the cell is a date with that order of day and
 * month.
 */
static struct date
date_in_cell(
    struct batch *batch, size_t row, size_t column, enum convention order)
{
	struct date date;
	bool order_matters;

	if (batch->table->fields[column] == NONE ||
	    !date_parse(cell_text(batch, row, column), order == CONVENTION_MDY,
		&date, &order_matters) ||
	    (order_matters && order == CONVENTION_NONE))
		date.grain = GRAIN_MISSING;
	return date;
}

/* The first rows of a table in which the time column was guessed. */
struct rival_dates {
	struct instant times[EARLY_ROW_COUNT];
	uint32_t groups[EARLY_ROW_COUNT];
	struct date (*dates)[EARLY_ROW_COUNT]; /* by column, if it is a rival */
	size_t count, *rivals, rival_count;
};

static bool
guesses_time(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->guesses_time_of_changes;
}

static void
find_rivals(struct rival_dates *s, const struct check_subject *subject,
    struct batch *batch, size_t row)
{
	const struct table *const table = subject->table;

	s->rivals = allocate(table->header.count, sizeof(*s->rivals));
	for (size_t column = 0; column < table->header.count; column++)
		if (column != subject->time->columns.items[0].column &&
		    table->fields[column] != NONE &&
		    type_of(table, cell_text(batch, row, column)) == TYPE_DATE)
			s->rivals[s->rival_count++] = column;
	s->dates = allocate(s->rival_count, sizeof(*s->dates));
}

/*
 * Whether the newest row comes before an earlier one by one date, and after it
 * by the other.
 */
static bool
disagrees(const struct rival_dates *s, const struct date *dates)
{
	const size_t last = s->count;

	for (size_t i = 0; dates[last].grain != GRAIN_MISSING && i < last; i++)
		if (s->groups[i] == s->groups[last] &&
		    dates[i].grain != GRAIN_MISSING &&
		    instant_compare(s->times[i], s->times[last]) *
			    date_compare(dates[i], dates[last]) <
			0)
			return true;
	return false;
}

/*
 * A trade's gain belongs to the day on which it closed, but logs often give the
 * opening day first.
 */
static void
compare_rivals(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct rival_dates *const s = state;
	struct batch *const batch = rows->batch;
	const struct header *const header = &subject->table->header;
	const size_t time = subject->time->columns.items[0].column;
	const enum convention order = convention_of(batch, time, TYPE_DATE);

	for (size_t i = 0; i < batch->count && s->count < EARLY_ROW_COUNT;
	     i++) {
		const size_t row = batch->selected[i];

		if (rows->times[i].grain == GRAIN_MISSING)
			continue;
		if (s->rivals == NULL)
			find_rivals(s, subject, batch, row);
		s->times[s->count] = rows->times[i];
		s->groups[s->count] = rows->groups[i];
		for (size_t r = 0; r < s->rival_count; r++) {
			s->dates[r][s->count] =
			    date_in_cell(batch, row, s->rivals[r], order);
			if (disagrees(s, s->dates[r]))
				doubt_at_row(batch, row, DOUBT_TWO_TIMES,
				    "%s: the changes are summed in the order of column %s, but column %s gives another order",
				    subject->table->source.name.text,
				    SHOW(header->names[time]),
				    SHOW(header->names[s->rivals[r]]));
		}
		s->count++;
	}
}

const struct check rival_dates_check = { sizeof(struct rival_dates),
	guesses_time, compare_rivals };

struct forecast_times {
	size_t columns[2]; /* as in the history's time_order */
	size_t rows;
};

/*
 * The forecasts need not have the history's time columns, and later files need
 * not either.
 */
static bool
find_time_columns(void *state, const struct check_subject *subject)
{
	struct forecast_times *const s = state;
	struct header *const header = &subject->table->header;

	if (subject->history == NULL)
		return false;
	const struct summary *const history = subject->history->summary;
	const struct list *const time = &history->time->columns;

	for (size_t i = 0; i < time->count; i++)
		if ((s->columns[i] = header_column_named(header,
			 history->table.header.names[time->items[i].column])) ==
		    NONE)
			return false;
	return time->count > 0;
}

/* Reads a forecast's time in the way that the history's times were read. */
static bool
read_time(const struct forecast_times *s, const struct summary *history,
    struct batch *batch, size_t row, bool numeric, struct instant *time)
{
	const struct list *const columns = &history->time->columns;
	const size_t *const fields = batch->table->fields;
	struct date day = date_in_cell(batch, row, s->columns[0],
			history->table.columns[columns->items[0].column]
			    .order.convention),
		    clock;
	struct numeral numeral;

	if (numeric)
		return fields[s->columns[0]] != NONE &&
		    numeral_parse_plain(
			trim_spaces(cell_text(batch, row, s->columns[0])),
			&numeral) &&
		    instant_of_numeral(&numeral, time);
	if (day.grain == GRAIN_MISSING)
		return false;
	if (columns->count == 2) {
		if (fields[s->columns[1]] == NONE ||
		    !time_parse(cell_text(batch, row, s->columns[1]), &clock))
			return false;
		day = date_join(day, clock);
	}
	*time = instant_of_date(day);
	return true;
}

/*
 * A history that includes the scored rows gives a scale that has seen the
 * answers.
 */
static void
compare_with_history(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct forecast_times *const s = state;
	const struct history_ends *const history = subject->history;
	const uint32_t *const series =
	    vector_groups(&rows->calls[history->series_node].out);
	struct batch *const batch = rows->batch;

	for (size_t i = 0; i < batch->count && s->rows < SAMPLED_FORECASTS;
	     i++, s->rows++) {
		const size_t row = batch->selected[i];
		struct instant time;

		if (series[i] == NO_GROUP)
			continue;
		const struct instant end = history->ends[series[i]];

		if (end.grain != GRAIN_MISSING &&
		    read_time(s, history->summary, batch, row,
			end.grain == GRAIN_NUMBER, &time) &&
		    instant_compare(time, end) <= 0)
			doubt(DOUBT_HISTORY_OVERLAPS,
			    "%s is being scored, but the history in %s reaches that time",
			    batch_location(batch, row, s->columns[0]),
			    history->summary->table.source.name.text);
	}
}

const struct check history_check = { sizeof(struct forecast_times),
	find_time_columns, compare_with_history };

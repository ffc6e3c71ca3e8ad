/* Chooses the time column where -t does not, and reads the value columns. */

#include "cmd/drawdown/drawdown.h"
#include "csv/column/convention.h"
#include "lib/base/memory.h"
#include "lib/date/date_guess.h"
#include "lib/date/date_parse.h"
#include "query/agg/library.h"

/*
 * Scores a column as the time by its first cell; 0 means unfit. A date such as
 * 20250131 scores less, because it may be an id. A column that names the groups
 * scores less still, because its date would repeat within each group.
 */
static int
fitness_as_time(const struct table *table, size_t column, struct text cell)
{
	const struct list *const groups = &job.summary.groups.columns;

	if (list_has(&job.values, column) || !looks_like_date(cell))
		return 0;
	int fitness = type_of(table, cell) == TYPE_DATE ? 4 : 3;

	for (size_t i = 0; i < groups->count && fitness > 2; i++)
		if (groups->items[i].column == column &&
		    !is_period(groups->items[i].period))
			fitness -= 2;
	return fitness;
}

/* Returns the first column with the best score, or NONE. */
static size_t
find_dates(const struct table *table, const struct row *row)
{
	size_t found = NONE;
	int best = 0;

	for (size_t i = 0; i < MIN(row->count, table->header.count); i++) {
		const int fitness = fitness_as_time(table, i, row_cell(row, i));

		if (fitness > best) {
			best = fitness;
			found = i;
		}
	}
	return found;
}

/*
 * Taking the rows as they come would give a wrong figure if they have dates
 * after all.
 */
static void
refuse_unread_dates(const struct table *table, const struct row *row)
{
	for (size_t i = 0; i < MIN(row->count, table->header.count); i++) {
		const struct text cell = row_cell(row, i);

		if (!list_has(&job.values, i) &&
		    (is_any_date(cell) || resembles_date(cell)))
			die("%s:%zu: column %s: \"%s\" may be a date, in %s",
			    table->source.name.text, row->line,
			    SHOW(table->header.names[i]), SHOW(cell),
			    is_any_date(cell) ?
				"a rare spelling; name the time with -t" :
				"an unknown spelling; give that with --date-format, or name the time with -t");
	}
}

static void
guess_time(struct table *table, struct list *time)
{
	const struct row *const row = table_peek(table);
	const size_t column = row != NULL ? find_dates(table, row) : NONE;

	if (column == NONE && row != NULL)
		refuse_unread_dates(table, row);
	if (column != NONE) {
		list_add(time, &table->header, column);
		remark(
		    "the time is column %s", SHOW(table->header.names[column]));
	} else if (row != NULL || table->files.count > 1)
		die("%s: no column holds a date in the first row; name the time with -t, or "
		    "take the rows as they come with --input-order",
		    table->source.name.text);
}

/*
 * Whether the first cell looks like a date. As numbers, 20250131 and 20250201
 * are in the right order, but would be 70 apart.
 */
static bool
starts_with_date(struct table *table, size_t column)
{
	const struct row *const row = table_peek(table);

	return row != NULL && column < row->count &&
	    looks_like_date(row_cell(row, column));
}

void
choose_time(bool shown)
{
	struct table *const table = &job.summary.table;
	struct list *const time = &job.series.time.columns;

	if (table->header.count == 1 && timing->time == NULL)
		job.series.time.ordering = ORDERING_INPUT;
	if (job.series.time.ordering != ORDERING_INPUT) {
		if (time->count == 0)
			guess_time(table, time);
	} else if (timing->time == NULL || !shown)
		time->count = 0;
	job.series.time.as_dates = time->count > 0 &&
	    !date_settings.keeps_numbers && has_trait(IS_LENGTH | IS_YEARLY) &&
	    starts_with_date(table, time->items[0].column);
}

struct value
length_result(
    int128 length, struct instant sample, const struct final_input *in)
{
	return quotient_value(wide_exact(length, EXACT_DIGITS),
	    wide_exact(sample.grain == GRAIN_NUMBER ? 1 : DAY_SECONDS, 0),
	    in->room);
}

/* Applies --returns=percent, and refuses a loss of more than 100%. */
static bool
compute_returns(struct kernel_call *call)
{
	struct batch *const batch = call->batch;
	const struct number *const cells = vector_numbers(call->inputs[0]);
	struct number *const values = batch_array(batch, sizeof(*values));

	call->out = vector_of_numbers(values);
	for (size_t i = 0; i < batch->count; i++) {
		values[i] = cells[i];
		values[i].percent |= job.unit == UNIT_PERCENT;
		if (number_sign(values[i]) < 0 && return_is_ruinous(values[i]))
			return batch_fail(batch, CELL_BAD_ROW,
			    batch->selected[i], call->column,
			    values[i].percent ?
				"loses more than everything; for gains and losses in the column's units, use --changes" :
				"loses more than everything; write a fall of 5 percent as -0.05 or -5%, or give --returns=percent");
	}
	return true;
}

static const struct kernel returns_kernel = { "returns", compute_returns,
	TYPE_NUMBER, { { TYPE_NUMBER, PARAMETER(0) } } };

void
add_value_nodes(void)
{
	size_t *const nodes = job.series.values =
	    allocate(job.values.count, sizeof(*nodes));

	for (size_t v = 0; v < job.values.count; v++) {
		nodes[v] = graph_numbers(
		    &job.summary.graph, job.values.items[v].column);
		if (job.basis.values == VALUES_ARE_RETURNS)
			nodes[v] = graph_apply_to(&job.summary.graph,
			    &returns_kernel, nodes[v], NONE);
	}
}

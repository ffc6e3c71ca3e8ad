#include <stdio.h>

#include "base/memory.h"
#include "cell/values.h"
#include "cmd/drawdown/job.h"

struct scratch {
	struct grouping grouping;
	const struct number **values; /* by column */
	struct instant *times;
};

/* The cell being folded, for a message. */
static struct {
	struct batch *batch;
	size_t row;
} current;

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

static bool
read_times(struct batch *batch, size_t column, struct instant *times)
{
	enum type type;

	if (!read_type(batch, column, STRICT, &type))
		return false;
	if (type == TYPE_NUMBER)
		return read_numeric_times(batch, column, times);
	const struct date *const dates = read_dates(batch, column, STRICT);

	for (size_t i = 0; dates != NULL && i < batch->count; i++)
		times[i] = instant_of_date(dates[i]);
	return dates != NULL;
}

static bool
check_values(struct batch *batch, const struct scratch *s, size_t c)
{
	const struct number *const values = s->values[c];
	const size_t column = job.values.items[c].column;

	for (size_t i = 0; job.time.count > 0 && i < batch->count; i++)
		if (unlikely(s->times[i].grain == GRAIN_MISSING) &&
		    values[i].kind != NUMBER_MISSING)
			return batch_trouble(batch, TROUBLE_BAD_ROW,
			    batch->live[i], column,
			    "has no time beside it; fill that in, or use --skip-bad");
	for (size_t i = 0; job.basis == BASIS_RETURNS && i < batch->count; i++)
		if (number_sign(values[i]) < 0 && return_is_ruinous(values[i]))
			return batch_trouble(batch, TROUBLE_BAD_ROW,
			    batch->live[i], column,
			    "loses more than everything; write a fall of 5 percent as -0.05 or -5%");
	return true;
}

static bool
map(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;

	if (s->values == NULL)
		s->values = allocate(job.values.count, sizeof(struct number *));
	for (size_t c = 0; c < job.values.count; c++)
		if ((s->values[c] = read_numbers(
			 batch, job.values.items[c].column, STRICT)) == NULL)
			return false;
	s->times = batch_vector(batch, sizeof(*s->times));
	if (job.time.count > 0 &&
	    !read_times(batch, job.time.items[0].column, s->times))
		return false;
	for (size_t c = 0; c < job.values.count; c++)
		if (!check_values(batch, s, c))
			return false;
	return groups_map(&job.groups, batch, &s->grouping);
}

static const char *
locate(void)
{
	static char place[sizeof(struct shown) + 32];

	snprintf(place, sizeof(place),
	    "%s:%zu: ", current.batch->table->source.name.text,
	    batch_line(current.batch, current.row));
	return place;
}

static void
stream(struct batch *batch, size_t row, const struct point *point)
{
	current.batch = batch;
	current.row = row;
	if (!job.input_order && !fold_is_in_order(point))
		die("%s goes back in time, against --sorted; leave that out, or sort the rows "
		    "with csvorder",
		    batch_blame(batch, row, job.time.items[0].column));
	fold(point, locate);
}

static bool
commit(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;
	const uint32_t *const ids =
	    groups_commit(&job.groups, batch, &s->grouping);
	const size_t width = job.values.count;
	const size_t first_row =
	    batch->table->earlier_rows + batch->first_row + 1;
	struct point points[POINTS_AT_ONCE];
	size_t missing = 0, waiting = 0;

	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->live[i];
		bool used = false;

		for (size_t c = 0; c < width; c++) {
			const bool filled =
			    s->values[c][i].kind != NUMBER_MISSING;

			points[waiting] = (struct point){ ids[i] * width + c,
				job.time.count > 0 ?
				    s->times[i] :
				    instant_at((int64_t)(first_row + row), 0,
					GRAIN_NUMBER),
				s->values[c][i] };
			used |= filled;
			if (job.streaming && filled)
				stream(batch, row, points);
			else if ((waiting += filled) == POINTS_AT_ONCE) {
				order_add(points, waiting);
				waiting = 0;
			}
		}
		missing += !used;
	}
	if (waiting > 0)
		order_add(points, waiting);
	tally_unused("missing value", missing);
	return true;
}

const struct tool reader = { .map = map,
	.commit = commit,
	.scratch_size = sizeof(struct scratch),
	.skips_empty_rows = true,
	.minds_totals = true };

#include "cell/dates.h"
#include "base/memory.h"
#include "value/date_parse.h"

/* Keeps the days of years 0 to 9999 clear of MEMO_MISS. */
#define DAY_BIAS 1000000

static NOINLINE bool
parse_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	const enum way way = way_of(batch, column, TYPE_DATE);
	const struct text cell = cell_text(batch, row, column);
	const bool missing = is_missing(cell, &batch->table->options->missing);
	bool order_matters;

	if (!missing &&
	    date_parse(cell, way == WAY_MDY, date, &order_matters) &&
	    (way != WAY_NONE || !order_matters))
		return true;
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

bool
read_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	const struct cursor cursor = cursor_on(batch, column);

	if (can_parse_fast(batch->table) &&
	    date_parse_simple(unquoted(raw_cell(cursor, row)), date))
		return true;
	struct memo *const memo = days_known(batch, column);
	const uint32_t known = memo_find(memo, ended_cell(cursor, row));

	if (known != MEMO_MISS)
		*date = date_of_day((int32_t)known - DAY_BIAS);
	else if (!parse_date(batch, row, column, strictness, date))
		return false;
	else
		remember_day(batch, memo, row, column, *date);
	return true;
}

static bool
read_times(struct batch *batch, size_t column, enum strictness strictness,
    struct date *restrict dates)
{
	const struct cursor cursor = cursor_on(batch, column);
	const uint32_t *const live = batch->live;

	for (size_t i = 0, count = batch->count; i < count; i++)
		if (unlikely(!date_parse_simple(
			unquoted(raw_cell(cursor, live[i])), &dates[i])) &&
		    !read_date(batch, live[i], column, strictness, &dates[i]))
			return false;
	return true;
}

struct date *
read_dates(struct batch *batch, size_t column, enum strictness strictness)
{
	struct date *const dates = batch_vector(batch, sizeof(*dates));
	uint32_t *const known = batch_vector(batch, sizeof(*known));
	struct memo *const memo = days_known(batch, column);
	const size_t count = batch->count;

	/* Times do not recur, so a column that has them is not looked up. */
	const bool timed = count > 0 &&
	    text_has(cell_text(batch, batch->live[0], column), ':');

	if (timed && can_parse_fast(batch->table))
		return read_times(batch, column, strictness, dates) ? dates :
								      NULL;
	batch_recall(batch, memo, column, known);
	for (size_t i = 0; i < count; i++)
		if (likely(known[i] != MEMO_MISS))
			dates[i] = date_of_day((int32_t)known[i] - DAY_BIAS);
		else if (read_date(batch, batch->live[i], column, strictness,
			     &dates[i]))
			remember_day(
			    batch, memo, batch->live[i], column, dates[i]);
		else
			return NULL;
	return dates;
}

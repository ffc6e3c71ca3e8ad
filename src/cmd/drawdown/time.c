/* Which column is the time, where -t does not say. */

#include "cell/convention.h"
#include "cmd/drawdown/job.h"
#include "value/date_parse.h"

static size_t
find_dates(const struct table *table, const struct row *row)
{
	size_t found = NONE;

	for (size_t i = 0; i < MIN(row->count, table->header.count); i++) {
		const struct text cell = row_cell(row, i);

		if (list_has(&job.values, i) || !is_date(cell))
			continue;
		if (type_of(table, cell) == TYPE_DATE)
			return i;
		/* 20250131 may be an id, so it is taken for want of a better.
		 */
		found = MIN(found, i);
	}
	return found;
}

void
choose_time(bool shown)
{
	struct table *const table = &job.summary.table;
	struct list *const time = &job.series.time.list;

	timing.input_order |= table->header.count == 1 && timing.time == NULL;
	timing.sorted &= !timing.input_order;
	if (timing.input_order && (timing.time == NULL || !shown))
		time->count = 0;
	if (timing.input_order || time->count > 0)
		return;
	const struct row *const row = table_peek(table);
	const size_t column = row != NULL ? find_dates(table, row) : NONE;

	if (column != NONE) {
		list_add(time, &table->header, column);
		remark(
		    "the time is column %s", SHOW(table->header.names[column]));
	} else if (row != NULL || table->files.count > 1)
		die("%s: no column holds a date in the first row; name the time with -t, or "
		    "take the rows as they come with --input-order",
		    table->source.name.text);
}

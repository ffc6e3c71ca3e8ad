/* Any bytes as a table: its cells, a date and a number from each row. */

#include "cell/values.h"
#include "harness.h"
#include "project/copy.h"
#include "value/format.h"

static struct writer writer;

static bool
bind(struct header *header)
{
	header_use_all(header);
	return true;
}

static bool
map(struct batch *batch, void *scratch)
{
	const size_t last = batch->table->header.count - 1;
	const struct date *const dates = read_dates(batch, 0, LENIENT);
	const struct number *const numbers =
	    dates != NULL ? read_numbers(batch, last, LENIENT) : NULL;

	(void)scratch;
	for (size_t i = 0; numbers != NULL && i < batch->count; i++) {
		const struct amount amount = amount_of(numbers[i]);

		if (dates[i].grain != GRAIN_MISSING)
			date_format(&batch->out, dates[i]);
		if (numbers[i].kind != NUMBER_MISSING)
			format_amount(&batch->out, &amount, '.');
		for (size_t column = 0; column <= last; column++)
			copy_cell(&batch->out, quoting_for(&writer, batch),
			    raw_cell(cursor_on(batch, column), batch->live[i]));
		end_row(&batch->out);
	}
	return numbers != NULL;
}

static void
job(struct table *table)
{
	static const struct tool tool = { .map = map, .commit = record_output };

	writer = writer_like(table, table->header.count);
	run(table, &tool);
}

void
fuzz(struct text input)
{
	compare_engines(input, bind, job);
}

/* Any bytes as a table: its cells, a date and a number from each row. */

#include "csv/column/values.h"
#include "harness.h"
#include "lib/number/format.h"
#include "query/check/checks.h"
#include "query/rows/copy.h"

static struct writer writer;
static unsigned layout_bits;

static bool
bind(void *context, struct header *header)
{
	(void)context;
	header_use_all(header);
	return true;
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const size_t last = batch->table->width - 1;
	const struct date *const dates = read_dates(batch, 0, LENIENT);
	const struct number *const numbers = dates != NULL ?
	    read_numbers(batch, last, layout_bits & 128 ? STRICT : LENIENT) :
	    NULL;

	(void)context;
	(void)scratch;
	for (size_t i = 0; numbers != NULL && i < batch->count; i++) {
		const struct wide_decimal wide = wide_of(numbers[i]);

		if (dates[i].grain != GRAIN_MISSING)
			date_format(&batch->out, dates[i]);
		if (numbers[i].kind != NUMBER_MISSING)
			format_wide(&batch->out, &wide, '.');
		for (size_t column = 0; column <= last; column++)
			copy_cell(&batch->out, quoting_for(&writer, batch),
			    raw_cell(
				cursor_on(batch, column), batch->selected[i]));
		end_row(&batch->out);
	}
	return numbers != NULL;
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	checks_rows(context, &(struct checked_rows){ batch });
	return record_output(NULL, batch, scratch);
}

static void
job(struct table *table)
{
	struct checks *const checks = checks_for(
	    (struct check_subject){ .table = table, .uses_totals = true });
	const struct tool tool = { map, commit, .context = checks,
		.checks = checks };

	writer = writer_like(table, table->header.count);
	run_tool(table, &tool);
}

static void
choose_layout(struct table_options *options)
{
	static const char *labels[] = { "Total" };

	options->quotes = (layout_bits & 3) % 3;
	options->header_rows = layout_bits & 4 && !options->no_header ? 2 : 0;
	options->until = (struct words){ labels, layout_bits >> 3 & 1 };
	options->until_blank = (layout_bits & 16) != 0;
	options->file_column = layout_bits & 32 ? "file" : NULL;
	options->bad_limit = layout_bits & 64 ? "2" : NULL;
	options->max_bad = 2;
}

/* A byte before the harness's two chooses the layout. */
void
fuzz(struct text input)
{
	if (input.len == 0)
		return;
	layout_bits = (unsigned char)input.data[0];
	adjust_options = choose_layout;
	compare_engines(text_after(input, 1), bind, job);
}

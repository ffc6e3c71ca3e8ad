#include "summary/report.h"
#include "cell/writer.h"
#include "run/tool.h"
#include "value/format.h"

struct reporting reporting = { .decimals = 2 };

static struct {
	struct writer writer;
	struct buffer headings, header, row;
	size_t open_value; /* where an unfinished cell starts, or NONE */
	bool row_fails, any_fails, taken;
} report = { .open_value = NONE };

void
report_heading(struct text name)
{
	buffer_add_bytes(&report.headings, &name, sizeof(name));
}

void
report_group_headings(const struct groups *groups)
{
	for (size_t i = 0; i < groups->columns.count; i++)
		report_heading(groups->columns.items[i].name);
}

void
report_start(bool bare)
{
	const struct text *const names = buffer_items(&report.headings);
	const size_t count = report.headings.len / sizeof(*names);

	report.writer = writer_for_summary(&settings.table, count);
	if (bare)
		return;
	for (size_t i = 0; i < count; i++)
		write_name(&report.header, &report.writer, names[i]);
	end_row(&report.header);
}

static void
end_cell(void)
{
	if (report.taken)
		report.row.len = 0;
	if (report.open_value != NONE)
		end_value(&report.row, &report.writer, report.open_value);
	report.taken = false;
	report.open_value = NONE;
}

struct buffer *
report_value(void)
{
	end_cell();
	report.open_value = report.row.len;
	return &report.row;
}

void
report_text(struct text text)
{
	end_cell();
	write_text(&report.row, &report.writer, text);
}

void
report_count(uint64_t count)
{
	format_count(report_value(), count);
}

void
report_figure(const struct figure *figure)
{
	struct buffer *const cell = report_value();

	if (figure != NULL)
		figure_format(cell, figure, reporting.decimals);
}

void
report_group(struct groups *groups, uint32_t id)
{
	for (size_t i = 0; i < groups->columns.count; i++)
		report_text(group_name(groups, id, i));
}

static bool
is_beyond(const char *limit, int side)
{
	struct numeral figure, bound;

	if (limit == NULL)
		return false;
	numeral_parse(text_of(limit), '.', &bound);
	return !numeral_parse(buffer_since(&report.row, report.open_value), '.',
		   &figure) ||
	    numeral_compare(&figure, &bound) == side;
}

void
report_judge(void)
{
	report.row_fails |=
	    is_beyond(reporting.above, 1) || is_beyond(reporting.below, -1);
}

struct text
report_take_row(void)
{
	end_cell();
	end_row(&report.row);
	if (reporting.only_failing && !report.row_fails)
		report.row.len = 0;
	report.any_fails |= report.row_fails;
	report.row_fails = false;
	report.taken = true;
	return buffer_text(&report.row);
}

static void
write_header(void)
{
	if (report.header.len > 0)
		output_write(buffer_text(&report.header));
	report.header.len = 0;
}

void
report_write(struct text row)
{
	if (row.len > 0) {
		write_header();
		output_write(row);
	}
}

void
report_row(void)
{
	report_write(report_take_row());
}

_Noreturn void
report_finish(void)
{
	if (!reporting.only_failing)
		write_header();
	finish(report.any_fails ? STATUS_LIMIT : STATUS_DONE);
}

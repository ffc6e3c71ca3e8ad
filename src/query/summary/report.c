/* Printing a summary's cells, and testing them against the limits. */

#include "query/summary/report.h"
#include "csv/column/writer.h"
#include "engine/tool.h"
#include "lib/number/format.h"

static struct {
	struct reporting options;
	struct writer writer;
	struct buffer headings, header;
	struct numeral above, below;
	bool bare;
	atomic_bool fails;
} report;

void
report_prepare(const struct reporting *options, bool lone)
{
	report.options = *options;
	usage_if(report.options.only_failing && !has_limit(&report.options),
	    "--only-failing needs a limit: --fail-above or --fail-below");
	if (report.options.above != NULL)
		numeral_parse(
		    text_of(report.options.above), '.', &report.above);
	if (report.options.below != NULL)
		numeral_parse(
		    text_of(report.options.below), '.', &report.below);
	output_may_be_bare(lone);
}

void
report_warn_of_limits(void)
{
	if (report.options.repeated_limit != NULL)
		warning(
		    "--%s is given twice, but only the last counts, and only for the first figure; "
		    "for a limit on each, pipe the table into csvfilter --fail-if-any --any 'a>1' 'b>2'",
		    report.options.repeated_limit);
}

void
report_heading(struct text name)
{
	buffer_add_bytes(&report.headings, &name, sizeof(name));
}

void
report_start(bool bare)
{
	const struct text *const names = buffer_items(&report.headings);
	const size_t count = report.headings.len / sizeof(*names);

	report.writer = writer_for_summary(&settings->table, count);
	if ((report.bare = bare))
		return;
	for (size_t i = 0; i < count; i++)
		write_name(&report.header, &report.writer, names[i]);
	end_row(&report.header);
}

/* A cell that is no number, such as an empty one, fails any limit. */
static bool
fails_limit(struct text printed)
{
	struct numeral figure;

	return !numeral_parse(printed, '.', &figure) ||
	    (report.options.above != NULL &&
		numeral_compare(&figure, &report.above) > 0) ||
	    (report.options.below != NULL &&
		numeral_compare(&figure, &report.below) < 0);
}

void
report_cell(struct report_rows *rows, struct value value,
    enum rounding rounding, bool limited)
{
	const size_t start = rows->text.len;

	if (value.type == TYPE_TEXT) {
		rows->fails |= limited && has_limit(&report.options) &&
		    fails_limit(value.text);
		write_text(&rows->text, &report.writer, value.text);
		return;
	}
	value_format(&rows->text, &value,
	    (struct notation){ .decimals = rounding == ROUND_NOT ?
		    NONE :
		    report.options.decimals,
		.ties_to_even = rounding == ROUND_AS_PRINTF,
		.trimmed = rounding == ROUND_AND_TRIM,
		.mark = '.' });
	rows->fails |= limited && has_limit(&report.options) &&
	    fails_limit(buffer_since(&rows->text, start));
	/*
	 * A missing lone figure is an empty line, where end_value would write
	 * "".
	 */
	if (report.bare && value.type == TYPE_NONE)
		buffer_add_byte(&rows->text, ',');
	else
		end_value(&rows->text, &report.writer, start);
}

void
report_real(
    struct report_rows *rows, double value, const struct real_digits *digits)
{
	const size_t start = rows->text.len;

	if (digits->count == 0) {
		report_cell(rows, value_of_real(value), ROUND_NOT, false);
		return;
	}
	buffer_set_end(&rows->text,
	    put_real(buffer_room(&rows->text, REAL_ROOM), digits, '.'));
	end_value(&rows->text, &report.writer, start);
}

void
report_fixed(struct report_rows *rows, double value)
{
	const size_t start = rows->text.len;

	format_fixed(&rows->text, value, report.options.decimals);
	rows->fails |= has_limit(&report.options) &&
	    fails_limit(buffer_since(&rows->text, start));
	end_value(&rows->text, &report.writer, start);
}

bool
report_end_row(struct report_rows *rows)
{
	const bool stays = rows->fails || !report.options.only_failing;

	end_row(&rows->text);
	if (rows->fails)
		atomic_store_explicit(
		    &report.fails, true, memory_order_relaxed);
	rows->start = rows->text.len = stays ? rows->text.len : rows->start;
	rows->fails = false;
	return stays;
}

static void
write_header(void)
{
	if (report.header.len > 0)
		output_write(buffer_text(&report.header));
	report.header.len = 0;
}

void
report_write(struct text rows)
{
	if (rows.len > 0) {
		write_header();
		output_write(rows);
	}
}

void
report_flush(struct report_rows *rows)
{
	report_write(buffer_text(&rows->text));
	rows->start = rows->text.len = 0;
}

_Noreturn void
report_finish(void)
{
	if (!report.options.only_failing)
		write_header();
	finish(report.fails ? STATUS_LIMIT : STATUS_DONE);
}

/* csvselect: writes the listed columns. */

#include <stdlib.h>

#include "base/memory.h"
#include "cell/values.h"
#include "cli/command.h"
#include "run/rows.h"
#include "table/list.h"
#include "value/format.h"

enum {
	AS_NUMBER = 1,
	AS_DATE = 2
};

static const char *const rewrites[] = { "num", "date", NULL };

static bool excluding, listing;

static const struct option_spec options[] = {
	{ 'x', "exclude", NULL, "write all the columns but these", ARG_NONE,
	    .flag = &excluding },
	{ 'l', "list", NULL, "write each column's position and name; no LIST",
	    ARG_NONE, .flag = &listing },
	{ 0 },
};

static const struct command command = {
	.name = "csvselect",
	.summary =
	    "Write the listed columns of a CSV table, in the listed order.",
	.example = "csvselect date,tickets=opened_tickets data.csv",
	.operands = "LIST [FILE]...",
	.notes =
	    "LIST holds names, positions, ranges (2-5, 3-) and globs (m*). NEW=OLD renames;\n"
	    "COLUMN:num and COLUMN:date rewrite a column as plain numbers or ISO dates.\n",
	.options = options,
	.operand_kind = ARG_COLUMNS,
	.operand_choices = rewrites,
};

static const char *wanted;
static struct list list;
static size_t *columns, *copied,
    copied_count; /* all, and those not rewritten */
static struct writer writer;

static bool
bind_others(struct header *header)
{
	if (!list_bind(&list, header, wanted, NULL))
		return false;
	list.count = 0;
	for (size_t i = 0; i < header->count; i++)
		if (header->used[i])
			header->used[i] = false;
		else
			list_add(&list, header, i);
	if (list.count == 0)
		die_usage("-x leaves no column to write");
	return true;
}

static bool
bind(struct header *header)
{
	static const struct list_syntax syntax = { true, rewrites };

	return excluding ? bind_others(header) :
			   list_bind(&list, header, wanted, &syntax);
}

static bool
rewrite(struct batch *batch, size_t row, const struct list_item *item)
{
	const size_t start = batch->out.len;
	struct number number;
	struct date date;

	if (item->suffixes == AS_DATE) {
		if (!read_date(batch, row, item->column, STRICT, &date))
			return false;
		if (date.grain != GRAIN_MISSING)
			date_format_local(&batch->out, date);
	} else {
		if (!read_number(batch, row, item->column, STRICT, &number))
			return false;
		if (number.kind != NUMBER_MISSING) {
			const struct numeral numeral =
			    spelling_of(batch, row, item->column);

			numeral_format(&batch->out, &numeral, writer.mark);
		}
	}
	end_value(&batch->out, &writer, start);
	return true;
}

static bool
map(struct batch *batch, void *scratch)
{
	(void)scratch;
	if (!check_marks(&writer, batch, copied, copied_count, TROUBLE_WARNING))
		return false;
	if (copied_count == list.count) {
		write_rows(&writer, batch, columns, list.count);
		return true;
	}
	for (size_t i = 0; i < batch->count; i++) {
		for (size_t j = 0; j < list.count; j++)
			if (list.items[j].suffixes == 0)
				write_cells(&batch->out, &writer, batch,
				    batch->live[i], &columns[j], 1);
			else if (!rewrite(
				     batch, batch->live[i], &list.items[j]))
				return false;
		end_row(&batch->out);
	}
	return true;
}

static void
write_listing(const struct table *table)
{
	struct buffer out = { 0 };

	writer = writer_for_summary(&settings.table, 2);
	write_name(&out, &writer, text_of("position"));
	write_name(&out, &writer, text_of("name"));
	end_row(&out);
	for (size_t i = 0; i < table->header.count; i++) {
		format_count(&out, i + 1);
		buffer_add_byte(&out, writer.dialect.separator);
		write_text(&out, &writer, table->header.names[i]);
		end_row(&out);
	}
	output_write(buffer_text(&out));
}

static void
start(const struct table *table)
{
	struct text *const names = allocate(list.count, sizeof(*names));

	columns = allocate(list.count, sizeof(*columns));
	copied = allocate(list.count, sizeof(*copied));
	for (size_t i = 0; i < list.count; i++) {
		usage_if((list.items[i].suffixes & AS_NUMBER) &&
			(list.items[i].suffixes & AS_DATE),
		    "a column is rewritten as :num or as :date, not as both");
		names[i] = list.items[i].name;
		columns[i] = list.items[i].column;
		if (list.items[i].suffixes == 0)
			copied[copied_count++] = columns[i];
	}
	writer = writer_like(table, list.count);
	write_header(&writer, names, list.count);
	free(names);
}

int
main(int argc, char **argv)
{
	static struct tool tool = { .map = map };
	static struct table table;
	struct words files = parse_command(&command, argc, argv);

	usage_if(listing && excluding,
	    "--list takes no list of columns, so -x has nothing to leave out");
	if (!listing)
		wanted = take_first(
		    &files, "a list of columns; -l shows what there are");
	open_input(&table, files, bind);
	if (listing)
		write_listing(&table);
	else {
		start(&table);
		tool.copies_cells = copied_count == list.count;
		run(&table, &tool);
	}
	finish(STATUS_DONE);
}

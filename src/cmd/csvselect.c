/*
 * csvselect writes the listed columns. Most are copied by the projection. The
 * map rewrites those marked :num or :date.
 */

#include <stdlib.h>

#include "cli/command.h"
#include "csv/column/values.h"
#include "csv/dialect/list.h"
#include "lib/base/memory.h"
#include "lib/number/format.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

/* The suffix bits of a list item, in the order of `rewrites`. */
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

static const char *list_text;
static struct list list, rewritten;
static struct projection projection;

/* For -x: binds the list, and then replaces it with all the other columns. */
static bool
bind_others(struct header *header)
{
	if (!list_bind(&list, header, list_text, NULL))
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
bind(void *context, struct header *header)
{
	static const struct list_syntax syntax = { true, rewrites };

	(void)context;
	return excluding ? bind_others(header) :
			   list_bind(&list, header, list_text, &syntax);
}

static struct value *
rewrite_dates(struct batch *batch, size_t column)
{
	const struct date *const dates = read_dates(batch, column, STRICT);
	struct value *const values = batch_array(batch, sizeof(*values));

	for (size_t i = 0; dates != NULL && i < batch->count; i++)
		values[i] = dates[i].grain == GRAIN_MISSING ?
		    NO_VALUE :
		    value_of_date(dates[i]);
	return dates != NULL ? values : NULL;
}

/*
 * Returns the numbers as texts in `spelled`, so that they keep their trailing
 * zeros and any number of digits.
 */
static struct value *
rewrite_numbers(struct batch *batch, size_t column, struct buffer *spelled)
{
	const struct number *const numbers =
	    read_numbers(batch, column, STRICT);
	struct value *const values = batch_array(batch, sizeof(*values));

	if (numbers == NULL)
		return NULL;
	spelled->len = 0;
	for (size_t i = 0; i < batch->count; i++) {
		const size_t start = spelled->len;

		if (numbers[i].kind != NUMBER_MISSING) {
			const struct numeral numeral =
			    spelling_of(batch, batch->selected[i], column);

			numeral_format(
			    spelled, &numeral, projection.writer.mark);
		}
		values[i] = value_of_text(buffer_since(spelled, start));
	}

	/* The buffer may have moved as it grew. */
	for (size_t i = 0, at = 0; i < batch->count; at += values[i++].text.len)
		values[i].text.data = buffer_text(spelled).data + at;
	return values;
}

static bool
map(void *context, struct row_writer *rw, void *scratch)
{
	struct batch *const batch = rw->batch;
	struct buffer *const spelled = scratch;

	(void)context;
	for (size_t v = 0; v < rewritten.count; v++) {
		const struct list_item *const item = &rewritten.items[v];

		rw->vectors[v].values = item->suffixes == AS_DATE ?
		    rewrite_dates(batch, item->column) :
		    rewrite_numbers(batch, item->column, &spelled[v]);
		if (rw->vectors[v].values == NULL)
			return false;
	}
	return true;
}

static void
write_listing(const struct header *header)
{
	const struct writer writer = writer_for_summary(&settings->table, 2);
	struct buffer out = { 0 };

	write_name(&out, &writer, text_of("position"));
	write_name(&out, &writer, text_of("name"));
	end_row(&out);
	for (size_t i = 0; i < header->count; i++) {
		format_count(&out, i + 1);
		buffer_add_byte(&out, writer.dialect.separator);
		write_text(&out, &writer, header->names[i]);
		end_row(&out);
	}
	output_write(buffer_text(&out));
}

/*
 * Lists the output columns. A column that is listed twice with the same suffix
 * is rewritten once: `vectors` holds one plus its index in `rewritten`.
 */
static void
list_columns(void)
{
	struct table *const table = &projection.table;
	size_t(*const vectors)[AS_DATE + 1] =
	    allocate(table->header.count, sizeof(*vectors));

	for (size_t i = 0; i < list.count; i++) {
		const struct list_item *const item = &list.items[i];

		usage_if(item->suffixes == (AS_NUMBER | AS_DATE),
		    "a column is rewritten as :num or as :date, not as both");
		if (item->suffixes == 0) {
			projection_copy(&projection, item->column, item->name);
			continue;
		}
		size_t *const ordinal = &vectors[item->column][item->suffixes];

		if (*ordinal == 0) {
			list_add(&rewritten, &table->header, item->column);
			*ordinal = rewritten.count;
			rewritten.items[*ordinal - 1] = *item;
		}
		projection_compute(
		    &projection, *ordinal - 1, item->name, false);
	}
	free(vectors);

	/* If -D introduces a semicolon, :num writes decimal commas. */
	projection.writer = writer_like(table, list.count);
	if (table->dialect.separator != ';')
		projection.writer.mark = usual_mark(projection.writer.dialect);
}

int
main(int argc, char **argv)
{
	struct row_filter filter = { .map = map };
	struct words files = parse_command(&command, argc, argv);

	usage_if(listing && excluding,
	    "--list takes no list of columns, so -x has nothing to leave out");
	if (!listing)
		list_text = take_list(
		    &files, "a list of columns; -l shows what there are");
	projection_open(&projection, files, bind, NULL, false);
	if (listing) {
		write_listing(&projection.table.header);
		finish(STATUS_DONE);
	}
	list_columns();
	filter.scratch_size = rewritten.count * sizeof(struct buffer);
	projection_run(&projection, &filter,
	    checks_for((struct check_subject){ .projection = &projection }));
	projection_finish(&projection, STATUS_DONE);
}

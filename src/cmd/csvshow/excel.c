/* --excel: CSV that a spreadsheet reads as UTF-8, and never runs. */

#include "cmd/csvshow/show.h"
#include "csv/column/values.h"
#include "lib/base/utf8.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

struct excel_scratch {
	struct buffer spare;
	struct buffer numbers; /* by column, if they get commas */
};

static bool commas;

static struct text
swap_marks(struct buffer *spare, struct text cell)
{
	char *const swapped = buffer_array(spare, cell.len, 1);

	for (size_t i = 0; i < cell.len; i++)
		swapped[i] = (char)(cell.data[i] == '.' ? ',' :
			cell.data[i] == ','             ? '.' :
							  cell.data[i]);
	return (struct text){ swapped, cell.len };
}

static bool
map(void *context, struct row_writer *rw, void *scratch)
{
	struct batch *const batch = rw->batch;
	struct excel_scratch *const s = scratch;
	const size_t width = rw->projection->count;
	const struct number **const numbers =
	    buffer_array(&s->numbers, width, sizeof(const struct number *));

	(void)context;
	for (size_t i = 0; commas && i < width; i++)
		if ((numbers[i] = read_numbers(batch, i, LENIENT)) == NULL)
			return false;
	return true;
}

static struct text
excel_cell(
    struct batch *batch, struct excel_scratch *s, size_t index, size_t column)
{
	const struct number *const *const numbers = buffer_items(&s->numbers);
	const struct text cell =
	    cell_text(batch, batch->selected[index], column);

	if (commas && numbers[column][index].kind != NUMBER_MISSING &&
	    cell.data[0] != '\t' &&
	    convention_of(batch, column, TYPE_NUMBER) == CONVENTION_POINT)
		return swap_marks(&s->spare, cell);
	return defuse(&s->spare, cell);
}

static void
write_lines(void *context, struct row_writer *rw, void *scratch)
{
	const struct projection *const projection = rw->projection;
	struct batch *const batch = rw->batch;

	(void)context;
	while (rw->done < batch->count) {
		for (size_t i = 0; i < projection->count; i++)
			write_text(&batch->out, &projection->writer,
			    excel_cell(batch, scratch, rw->done, i));
		end_row_with_crlf(&batch->out);
		if (!row_writer_end_row(rw))
			return;
	}
}

void
show_excel(struct projection *projection)
{
	const struct row_filter filter = { .map = map,
		.write = write_lines,
		.scratch_size = sizeof(struct excel_scratch) };
	const struct header *const header = &projection->table.header;
	struct buffer spare = { 0 };

	commas = settings->table.output_separator == ';';
	for (size_t i = 0; i < header->count; i++)
		projection_supply(projection,
		    text_copy(defuse(&spare, header->names[i])), &i,
		    commas ? 0 : 1);
	buffer_free(&spare);
	projection->crlf = true;
	output_write(text_of(UTF8_BOM));
	projection_run(projection, &filter,
	    checks_for((struct check_subject){ .projection = projection }));
}

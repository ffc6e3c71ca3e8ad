/* --excel: CSV that a spreadsheet reads as UTF-8, and never runs. */

#include "base/utf8.h"
#include "cell/convention.h"
#include "cell/values.h"
#include "cmd/csvshow/show.h"
#include "run/rows.h"

static struct writer writer;

static struct text
defuse(struct buffer *spare, struct text cell)
{
	if (cell.len == 0 || !text_has(text_of("=+-@\t\r"), cell.data[0]) ||
	    (cell.data[0] != '\t' && is_usual_numeral(cell)))
		return cell;
	spare->len = 0;
	buffer_add_byte(spare, '\'');
	buffer_add(spare, cell);
	return buffer_text(spare);
}

static void
end_with_crlf(struct buffer *out)
{
	out->len--;
	buffer_add_string(out, "\r\n");
}

static void
start(const struct table *table)
{
	struct buffer out = { 0 }, spare = { 0 };

	writer = writer_like(table, table->header.count);
	buffer_add_string(&out, UTF8_BOM);
	if (!settings.table.no_header) {
		for (size_t i = 0; i < table->header.count; i++)
			write_name(&out, &writer,
			    defuse(&spare, table->header.names[i]));
		end_with_crlf(&out);
	}
	output_write(buffer_text(&out));
	buffer_free(&out);
	buffer_free(&spare);
}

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
map(struct batch *batch, void *scratch)
{
	const bool commas = settings.table.output_separator == ';';

	for (size_t i = 0; i < batch->count; i++) {
		for (size_t column = 0; column < batch->table->header.count;
		     column++) {
			struct number number = { .kind = NUMBER_MISSING };

			if (commas &&
			    !read_number(batch, batch->live[i], column, LENIENT,
				&number))
				return false;
			const struct text cell =
			    cell_text(batch, batch->live[i], column);
			const bool pointed = number.kind != NUMBER_MISSING &&
			    cell.data[0] != '\t' &&
			    batch->table->columns[column].decimal.way ==
				WAY_POINT;

			write_text(&batch->out, &writer,
			    pointed ? swap_marks(scratch, cell) :
				      defuse(scratch, cell));
		}
		end_with_crlf(&batch->out);
	}
	return commas || mind_marks(&writer, batch);
}

const struct form excel_form = { start,
	{ .map = map, .scratch_size = sizeof(struct buffer) }, NULL };

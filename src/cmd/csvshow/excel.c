/*
 * --excel writes CSV that a spreadsheet reads as UTF-8, and in which it runs no
 * formula.
 *
 * An apostrophe keeps a formula from running. A spreadsheet that expects
 * another separator splits cells at that separator and at line ends, even
 * within quotes. So a formula may start after any such break inside a cell.
 */

#include "cmd/csvshow/show.h"
#include "csv/column/values.h"
#include "lib/base/utf8.h"
#include "lib/number/numeral.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

struct excel_scratch {
	struct buffer spare;   /* the rewritten cell */
	struct buffer numbers; /* with `commas`, each column's numbers */
};

static bool commas; /* -D';' asks for decimal commas */

INLINE bool
is_break(char c)
{
	return c == ',' || c == ';' || c == '\t' || c == '|' || c == '\n' ||
	    c == '\r';
}

static bool
starts_formula(struct text text)
{
	static const char *const signs[] = { "=", "+", "-", "@", "＝", "＋",
		"－", "＠" };

	for (size_t i = 0; i < LENGTH(signs); i++)
		if (text_take(&text, signs[i]))
			return true;
	return false;
}

/*
 * Returns the offset from which the cell holds only numbers and breaks, as all
 * of "51.5,-0.12" does. That part needs no apostrophes.
 */
static size_t
start_of_numbers(struct text cell)
{
	size_t at = cell.len;

	for (; at > 0; at--) {
		const char c = cell.data[at - 1];
		const bool sign = (c == '+' || c == '-') && at > 1 &&
		    is_break(cell.data[at - 2]);

		if (!sign && !is_digit(c) && c != '.' && !is_break(c))
			break;
	}
	return at;
}

INLINE bool
may_vanish(char c)
{
	return c == '"' || c == '\0' || c == ' ';
}

/*
 * Whether a spreadsheet might run `piece` as a formula. It may drop leading
 * quotes, NULs and spaces. After a space only = counts, since ", -" and ", @"
 * occur in prose.
 */
static bool
may_run(struct text piece)
{
	bool spaced = false;

	for (; piece.len > 0 && may_vanish(piece.data[0]);
	     piece = text_after(piece, 1))
		spaced = spaced || piece.data[0] == ' ';
	return spaced ? text_take(&piece, "=") : starts_formula(piece);
}

static bool
needs_apostrophe(struct text cell)
{
	return cell.len > 0 &&
	    (cell.data[0] == '\t' ||
		((cell.data[0] == '\r' || may_run(cell)) &&
		    !is_usual_numeral(cell)));
}

/* Returns the cell, or a copy in `spare` with the apostrophes that it needs. */
static struct text
defuse(struct buffer *spare, struct text cell)
{
	const size_t end = start_of_numbers(cell);
	size_t done = 0;

	spare->len = 0;
	if (needs_apostrophe(cell))
		buffer_add_byte(spare, '\'');
	for (size_t at = 1; at < end; at++)
		if (is_break(cell.data[at - 1]) &&
		    may_run(text_after(cell, at))) {
			buffer_add(
			    spare, text_after(text_head(cell, at), done));
			buffer_add_byte(spare, '\'');
			done = at;
		}
	if (spare->len == 0)
		return cell;
	buffer_add(spare, text_after(cell, done));
	return buffer_text(spare);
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

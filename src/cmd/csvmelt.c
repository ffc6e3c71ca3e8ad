/*
 * csvmelt turns columns into rows. Each input row gives one line for each
 * listed column: the unlisted cells, then the column's name and its cell.
 */

#include <stdlib.h>

#include "cli/command.h"
#include "csv/dialect/list.h"
#include "lib/base/memory.h"
#include "lib/number/format.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

/* Output space is reserved for about this many bytes of lines at a time. */
#define CHUNK_SIZE ((size_t)256 << 10)

static const char *into = "name,value";
static bool dropping, numbering;

static const struct option_spec options[] = {
	{ 0, "into", "NAME,VALUE", "what to call the two new columns", ARG_TEXT,
	    .text = &into },
	{ 0, "drop-missing", NULL, "write no row for a missing value", ARG_NONE,
	    .flag = &dropping },
	{ 0, "number", NULL, "write 1, 2, 3 in place of the columns' names",
	    ARG_NONE, .flag = &numbering },
	{ 0 },
};

static const struct command command = {
	.name = "csvmelt",
	.summary =
	    "Turn the listed columns of a CSV table into rows: wide to long.",
	.example = "csvmelt --into=month,qty 2- sales.csv",
	.operands = "LIST [FILE]...",
	.notes =
	    "Each row becomes one for each listed column: the other columns, then its name\n"
	    "and its value. LIST holds names, positions, ranges (2-, 1960-2015) and globs.\n",
	.options = options,
	.operand_kind = ARG_COLUMNS,
};

static const char *list_text;
static struct list melted;
static struct projection projection;
static struct text *labels; /* each melted column's name, ready to write */
static size_t longest_label;

struct melt_scratch {
	struct buffer others; /* the cells that a row's lines start with */
	struct buffer fields; /* of size_t: the field of each melted column */
};

static bool
bind(void *context, struct header *header)
{
	static const struct list_syntax syntax = { .renames = true };

	(void)context;
	if (!list_bind(&melted, header, list_text, &syntax))
		return false;
	header_use_all(header);
	return true;
}

/* A cell that starts with a digit can be missing only through --na. */
INLINE bool
is_dropped(const struct table *table, struct text cell)
{
	return (!is_digit(cell.data[0]) || table->na_is_value) &&
	    is_missing(cell, &table->options->missing);
}

/*
 * Writes a row's lines for the melted columns from `first` up to `end`, into
 * space that is already reserved. `plain` means that no cell is dropped or
 * requoted. It is a constant, so that this usual case gets its own loop.
 */
INLINE void
write_lines(struct row_writer *rw, const struct melt_scratch *s, size_t row,
    size_t first, size_t end, bool plain)
{
	struct batch *const batch = rw->batch;
	const struct text others = buffer_text(&s->others);
	const struct text *const names = labels;
	const size_t *const fields = buffer_items(&s->fields);
	const struct cursor cells = { batch->text,
		batch->ends + row * batch->stride, 1 };
	char *to = batch->out.data + batch->out.len;

	for (size_t i = first; i < end; i++) {
		const struct text raw = raw_cell(cells, fields[i]);

		if (!plain && dropping &&
		    is_dropped(batch->table, unquoted(raw)))
			continue;
		to = copy_padded(copy_padded(to, others), names[i]);
		to = plain ? copy_padded(to, raw) :
			     put_cell(to, rw->quoting, raw);
		*to++ = '\n';
	}
	buffer_set_end(&batch->out, to);
}

/* Writes one row's lines. Returns false if the row writer has no more room. */
static bool
melt_row(struct row_writer *rw, struct melt_scratch *s, size_t row)
{
	struct batch *const batch = rw->batch;

	s->others.len = 0;
	row_writer_copy(rw, &s->others, row);
	const size_t longest = s->others.len + longest_label + 1 +
	    longest_copy(raw_row(batch, row, batch->table->file_header->count));
	const size_t lines = longest * melted.count <= CHUNK_SIZE ?
	    melted.count :
	    MAX(1, CHUNK_SIZE / longest);

	for (size_t first = 0; first < melted.count; first += lines) {
		const size_t end = MIN(first + lines, melted.count);

		if (!row_writer_has_room(rw))
			return false;
		buffer_room(&batch->out, lines * longest);
		if (rw->quoting.verbatim && !dropping)
			write_lines(rw, s, row, first, end, true);
		else
			write_lines(rw, s, row, first, end, false);
	}
	return row_writer_end_row(rw);
}

static void
melt(void *context, struct row_writer *rw, void *scratch)
{
	const struct batch *const batch = rw->batch;
	struct melt_scratch *const s = scratch;
	size_t *const fields =
	    buffer_array(&s->fields, melted.count, sizeof(*fields));

	(void)context;
	for (size_t i = 0; i < melted.count; i++)
		fields[i] = batch->table->fields[melted.items[i].column];
	while (rw->done < batch->count &&
	    melt_row(rw, s, batch->selected[rw->done]))
		continue;
}

/* Refuses a new name that the next tool could confuse with another. */
static void
refuse_clash(const struct row *names)
{
	struct keyset taken = { 0 };

	for (size_t i = 0; i < projection.count; i++)
		add_unique_name(&taken, projection.columns[i].name, SAME_NAME);
	for (size_t i = 0; i < names->count; i++) {
		const struct text name = row_cell(names, i);

		if (add_unique_name(&taken, name, SAME_NAME).len != name.len)
			die_usage(
			    "the output would have two columns named \"%s\"; name the "
			    "new ones with --into=NAME,VALUE",
			    SHOW(name));
	}
	keyset_free(&taken);
}

static void
list_columns(const struct row *names)
{
	const struct header *const header = &projection.table.header;
	size_t *const columns = allocate(melted.count, sizeof(*columns));

	for (size_t i = 0; i < header->count; i++)
		if (!list_has(&melted, i))
			projection_copy(&projection, i, header->names[i]);
	refuse_clash(names);
	for (size_t i = 0; i < melted.count; i++)
		columns[i] = melted.items[i].column;
	projection_supply(&projection, row_cell(names, 0), NULL, 0);
	projection_supply(
	    &projection, row_cell(names, 1), columns, melted.count);
	free(columns);
}

static void
make_labels(void)
{
	const struct writer writer =
	    writer_like(&projection.table, projection.count);
	struct buffer label = { 0 };

	labels = allocate(melted.count, sizeof(*labels));
	for (size_t i = 0; i < melted.count; i++, label.len = 0) {
		if (numbering) {
			format_count(&label, i + 1);
			end_value(&label, &writer, 0);
		} else
			write_text(&label, &writer, melted.items[i].name);
		labels[i] = text_copy(buffer_text(&label));
		longest_label = MAX(longest_label, label.len);
	}
	buffer_free(&label);
}

int
main(int argc, char **argv)
{
	const struct row_filter filter = { .write = melt,
		.scratch_size = sizeof(struct melt_scratch) };
	static struct parser names;
	struct words files = parse_command(&command, argc, argv);

	list_text =
	    take_list(&files, "the columns to turn into rows, such as 2-");
	usage_if(!split_list(&names, into) || names.row.count != 2 ||
		row_filled_cells(&names.row) != 2,
	    "--into takes two names, as in --into=month,qty");
	projection_open(&projection, files, bind, NULL, false);
	list_columns(&names.row);
	make_labels();

	projection_run(&projection, &filter,
	    checks_for((struct check_subject){
		.projection = &projection, .melted = &melted }));
	projection_finish(&projection, STATUS_DONE);
}

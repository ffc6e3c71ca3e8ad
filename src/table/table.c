#include "table/table.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "table/detect.h"

#define LOOK_AHEAD (8 << 20)

void
table_start_parser(const struct table *table, struct parser *parser)
{
	dialect_start_parser(table->dialect, parser, table->options->max_row);
}

static struct header_tail
tail_of(const struct table *table, bool quoted)
{
	const struct text name =
	    table->file_header->names[table->file_header->count - 1];
	struct header_tail tail = { 0, 0 };
	struct buffer raw = { 0 };

	buffer_add_byte(&raw, table->dialect.separator);
	if (quoted)
		buffer_add_quoted(&raw, name);
	else
		buffer_add(&raw, name);
	for (size_t i = 0; i < raw.len; i++) {
		tail.bytes = tail.bytes >> 8 |
		    (uint32_t)(unsigned char)raw.data[i] << 24;
		tail.mask = tail.mask >> 8 | 0xffU << 24;
	}
	buffer_free(&raw);
	return tail;
}

static void
describe(const struct table *table)
{
	const struct source *const source = &table->source;
	const struct dialect dialect = table->dialect;
	const size_t width = table->file_header->count;

	remark(
	    "%s: encoding %s, separator %s%s%s%s, %zu column%s, data from line %zu",
	    source->name.text,
	    source->encoding != NULL ? source->encoding : "UTF-8",
	    dialect.split ? "'" : "none",
	    SHOW(((struct text){ &dialect.separator, dialect.split })),
	    dialect.spaced ? " " : "", dialect.split ? "'" : "", width,
	    PLURAL(width), table->parser.line);
}

/* Each file has its own dialect and conventions; a column keeps its type. */
static void
start_file(struct table *table)
{
	const struct table_options *const options = table->options;

	table->in_place = table->file_header->count == table->header.count;
	for (size_t i = 0; i < table->header.count; i++) {
		struct column *const column = &table->columns[i];

		table->in_place &= table->places[i] == i;
		column->decimal =
		    (struct convention){ .way =
					     (unsigned char)options->decimal };
		column->order = (struct convention){
			.way = (unsigned char)options->date_order
		};
		column->seen = options->decimal != WAY_NONE ||
			dialect_family(table->dialect) != '\t' ?
		    SEEN_PROOF :
		    0;
	}
	table->tails[0] = tail_of(table, false);
	table->tails[1] = tail_of(table, true);
	describe(table);
}

static bool
any_looks_real(const struct words *words)
{
	for (size_t i = 0; i < words->count; i++) {
		const struct text word = text_of(words->items[i]);

		if (count_values(&word, 1) > 0)
			return true;
	}
	return false;
}

bool
table_open(struct table *table, const struct table_options *options,
    struct words files, binder *bind)
{
	*table = (struct table){ .options = options,
		.kernels = choose_instruction_set(),
		.files = files,
		.look_ahead = size_for_tests("WEIR_LOOK_AHEAD", LOOK_AHEAD),
		.file_header = &table->header,
		.missing_looks_real = any_looks_real(&options->missing) };
	source_open(&table->source, files.count > 0 ? files.items[0] : "-",
	    options->encoding);
	if (options->may_be_empty && files.count <= 1 &&
	    table->source.pending.len == 0)
		return false;
	detect_header(table, &table->header, bind);
	table->columns = allocate(table->header.count, sizeof(struct column));
	table->places = allocate(table->header.count, sizeof(size_t));
	for (size_t i = 0; i < table->header.count; i++)
		table->places[i] = i;
	start_file(table);
	return true;
}

bool
table_advance(struct table *table)
{
	source_close(&table->source);
	if (++table->file >= table->files.count)
		return false;
	source_open(&table->source, table->files.items[table->file],
	    table->options->encoding);
	table->file_header = &table->later;
	detect_header(table, &table->later, NULL);
	start_file(table);
	if (table->later.count > table->header.count)
		remark("%s: columns that the first file lacks are left out",
		    table->source.name.text);
	return true;
}

const struct row *
table_peek(struct table *table)
{
	static struct parser parser;
	size_t at = 0;

	table_start_parser(table, &parser);
	parser.line = table->parser.line;
	parser.after_cr = table->parser.after_cr;
	while (peek_row(&table->source, &parser, &at))
		if (table_judge(table, &parser.row) == ROW_GOOD &&
		    row_filled_cells(&parser.row) > 0)
			return &parser.row;
	return NULL;
}

bool
table_starts_header(const struct table *table, struct text cell)
{
	if (table->options->no_header)
		return false;
	/* After a BOM, the parser took the cell's quotes for text. */
	if (text_take(&cell, UTF8_BOM) && text_take(&cell, "\""))
		text_take_end(&cell, "\"");
	return text_equal(cell, table->file_header->names[0]);
}

static bool
is_header_again(const struct table *table, const struct row *row)
{
	const struct header *const own = table->file_header;

	if (own->count == 1 || row->count < own->count ||
	    !table_starts_header(table, row_cell(row, 0)))
		return false;
	for (size_t i = 1; i < own->count; i++)
		if (!text_equal(row_cell(row, i), own->names[i]))
			return false;
	return true;
}

enum verdict
table_judge(const struct table *table, const struct row *row)
{
	const size_t width = table->file_header->count;

	if (row->broken != NONE)
		return ROW_BROKEN;
	if (row_is_blank(row))
		return ROW_BLANK;
	for (size_t i = width; i < row->count; i++)
		if (!is_blank(row_cell(row, i)))
			return ROW_RAGGED;
	if (row->count < width && !table->options->pad)
		return row_filled_cells(row) == 0 ? ROW_BLANK : ROW_RAGGED;
	return is_header_again(table, row) ? ROW_HEADER : ROW_GOOD;
}

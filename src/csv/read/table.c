/* Opens each of a table's files, and resets what is known of its columns. */

#include "csv/read/table.h"
#include "csv/read/classify.h"
#include "csv/read/file_name.h"
#include "lib/base/memory.h"

#define LOOK_AHEAD (8 << 20)

void
table_start_parser(const struct table *table, struct parser *parser)
{
	dialect_start_parser(table->dialect, parser, table->options->max_row);
}

static struct header_tail
tail_of(const struct table *table, bool quoted)
{
	const struct row *const top = &table->layout.heading.top;
	const struct text name = row_cell(top, top->count - 1);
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
	const size_t width = table->width;

	remark(
	    "%s: encoding %s, separator %s%s%s%s, %zu column%s, data from line %zu",
	    source->name.text,
	    source->encoding != NULL ? source->encoding : "UTF-8",
	    dialect.split ? "'" : "none",
	    SHOW(((struct text){ &dialect.separator, dialect.split })),
	    dialect.spaced ? " " : "", dialect.split ? "'" : "", width,
	    PLURAL(width), table->parser.line);
}

static const char *
current_path(const struct table *table)
{
	return table->files.count > 0 ? table->files.items[table->file] : "-";
}

static void
open_file(struct table *table)
{
	struct source *const source = &table->source;
	const char *const path = current_path(table),
			  *const encoding = table->options->encoding;

	if (table->rereading)
		bookmark_open(
		    &table->bookmarks[table->file], source, path, encoding);
	else
		source_open(source, path, encoding);
	if (table->bookmarks != NULL && !table->rereading)
		bookmark_set(
		    &table->bookmarks[table->file], source, table->file);
	if (table->options->blanks)
		source_split_at_blanks(source, table->options->quotes);
}

static void
close_file(struct table *table)
{
	if (table->rereading)
		bookmark_verify(&table->bookmarks[table->file],
		    table->source.fd, current_path(table));
	else if (table->bookmarks != NULL)
		bookmark_end(&table->bookmarks[table->file], &table->source);
	source_close(&table->source);
}

static void
name_file(struct table *table)
{
	const char *const path = current_path(table);
	const struct text name =
	    table->paths_are_names ? text_of(path) : short_file_name(path);

	table->file_cell.len = 0;
	if (needs_quotes(name, table->dialect.separator, false, false))
		buffer_add_quoted(&table->file_cell, name);
	else
		buffer_add(&table->file_cell, name);
}

/* Leaves the source and the table's parser at the first row of data. */
static void
go_to_data(struct table *table)
{
	struct buffer *const pending = &table->source.pending;
	struct file_position data = table->layout.data;

	if (data.after_cr && text_starts(buffer_since(pending, data.at), "\n"))
		data = (struct file_position){ data.at + 1, data.line, false };
	buffer_drop(pending, data.at);
	table->dialect = table->layout.dialect;
	table->width =
	    table->file_header->count - table->file_header->has_file_column;
	table_start_parser(table, &table->parser);
	table->parser.line = data.line;
	table->parser.after_cr = data.after_cr;
}

/* Each file has its own dialect and conventions; a column keeps its type. */
static void
start_file(struct table *table)
{
	const struct table_options *const options = table->options;

	go_to_data(table);
	name_file(table);
	table->source.may_end_early = !source_is_file(&table->source) &&
	    (options->until.count > 0 || options->until_blank);
	table->in_place = table->file_header->count == table->header.count;
	for (size_t i = 0; i < table->header.count; i++) {
		struct column *const column = &table->columns[i];

		table->in_place &= table->fields[i] == i;
		column->decimal = (struct column_convention){
			.convention = (unsigned char)options->decimal
		};
		column->order = (struct column_convention){
			.convention = (unsigned char)options->date_order
		};
		column->seen = options->decimal != CONVENTION_NONE ||
			dialect_family(table->dialect) == ',' ?
		    SEEN_PROOF :
		    0;
	}
	table->tails[0] = tail_of(table, false);
	table->tails[1] = tail_of(table, true);
	describe(table);
}

static bool
any_is_value(const struct words *words)
{
	for (size_t i = 0; i < words->count; i++) {
		const struct text word = text_of(words->items[i]);

		if (count_values(&word, 1) > 0)
			return true;
	}
	return false;
}

static void
init_table(struct table *table, const struct table_options *options,
    struct words files)
{
	*table = (struct table){ .options = options,
		.simd = choose_instruction_set(),
		.files = files,
		.max_lookahead = size_for_tests("WEIR_LOOK_AHEAD", LOOK_AHEAD),
		.file_header = &table->header,
		.paths_are_names =
		    options->file_column != NULL && file_names_clash(files),
		.na_is_value = any_is_value(&options->missing) };
}

static void
start_first_file(struct table *table, binder *bind, void *context)
{
	detect_layout(&table->layout, &table->header, &table->source,
	    table->options,
	    (struct header_needs){ .bind = bind, .context = context });
	table->columns = allocate(table->header.count, sizeof(struct column));
	table->fields = allocate(table->header.count, sizeof(size_t));
	for (size_t i = 0; i < table->header.count; i++)
		table->fields[i] = i;
	start_file(table);
}

bool
table_open(struct table *table, const struct table_options *options,
    struct words files, binder *bind, void *context)
{
	init_table(table, options, files);
	open_file(table);
	if (options->may_be_empty && files.count <= 1 &&
	    table->source.pending.len == 0)
		return false;
	start_first_file(table, bind, context);
	return true;
}

void
table_prepare_to_reread(struct table *table)
{
	table->bookmarks =
	    allocate(table->files.count + 1, sizeof(struct bookmark));
	bookmark_set(table->bookmarks, &table->source, 0);
}

void
table_reopen(
    struct table *again, const struct table *first, binder *bind, void *context)
{
	init_table(again, first->options, first->files);
	again->bookmarks = first->bookmarks;
	again->rereading = true;
	open_file(again);
	start_first_file(again, bind, context);
}

bool
table_advance(struct table *table)
{
	close_file(table);
	if (++table->file >= table->files.count)
		return false;
	open_file(table);
	table->file_header = &table->later;
	detect_layout(&table->layout, &table->later, &table->source,
	    table->options,
	    (struct header_needs){
		.first = &table->header, .fields = table->fields });
	start_file(table);
	if (table->later.count > table->header.count)
		remark("%s: columns that the first file lacks are left out",
		    table->source.name.text);
	return true;
}

const struct row *
table_peek(struct table *table)
{
	struct parser *const parser = &table->peeking;
	struct file_position position = { 0, table->parser.line,
		table->parser.after_cr };
	size_t heading_left = 0;

	table_start_parser(table, parser);
	while (peek_row(&table->source, parser, &position)) {
		const enum row_kind kind =
		    classify_row(table, &parser->row, &heading_left);

		if (kind == ROW_END)
			break;
		if (kind == ROW_GOOD && row_filled_cells(&parser->row) > 0)
			return &parser->row;
	}
	return NULL;
}

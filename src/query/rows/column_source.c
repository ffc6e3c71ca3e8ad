#include "query/rows/column_source.h"

const struct row *
split_written(struct source_reader *reader, struct text line)
{
	dialect_start_parser(
	    reader->writer->dialect, &reader->parser, MAX_ROW_LIMIT);
	if (parser_feed(&reader->parser, &line) == PARSED_NOTHING)
		parser_finish(&reader->parser);
	return &reader->parser.row;
}

static struct text
appended_cell(struct source_reader *reader, struct text cells, size_t column)
{
	const struct row *const row = &reader->parser.row;

	if (cells.data != reader->parsed.data ||
	    cells.len != reader->parsed.len)
		split_written(reader, reader->parsed = cells);
	return column < row->count ? row_cell(row, column) : text_of("");
}

struct text
source_cell(struct source_reader *reader, struct outgoing rows,
    const struct column_source *source, size_t index)
{
	if (source->kind == SOURCE_COPIED)
		return cell_text(
		    rows.batch, rows.batch->selected[index], source->index);
	if (source->kind == SOURCE_APPENDED)
		return appended_cell(
		    reader, rows.appended[index], source->index);
	const struct computed computed = rows.vectors[source->index];

	/* A saved row's late vector is not there yet. */
	reader->printed.len = 0;
	if (computed.numbers != NULL || computed.values != NULL)
		computed_format(
		    &reader->printed, computed, index, reader->writer->mark);
	return buffer_text(&reader->printed);
}

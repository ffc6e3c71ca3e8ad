#include "lib/base/memory.h"
#include "query/rows/row_writer.h"

#define SAVED_PIECE_SIZE ((size_t)128 << 10)

/* A thread's share: the draft, and after it the filter's own scratch. */
struct share {
	struct row_writer row_writer;
	size_t first, end; /* the rows that the map was given */
	max_align_t scratch[];
};

void
projection_open(struct projection *projection, struct words files, binder *bind,
    void *context, bool bare)
{
	*projection = (struct projection){ .context = context };
	output_may_be_bare(bare);
	open_input(&projection->table, files, bind, context);
}

static void
add_column(struct projection *projection, struct output_column column)
{
	ENLARGE(
	    projection->columns, projection->capacity, projection->count + 1);
	projection->columns[projection->count++] = column;
}

void
projection_copy(struct projection *projection, size_t column, struct text name)
{
	guard_add_copy(&projection->guard, projection->count, column,
	    projection->table.header.names[column]);
	add_column(
	    projection, (struct output_column){ name, column, NONE, false });
}

void
projection_copy_all(struct projection *projection)
{
	const struct header *const header = &projection->table.header;

	for (size_t i = 0; i < header->count; i++)
		projection_copy(projection, i, header->names[i]);
}

void
projection_compute(
    struct projection *projection, size_t vector, struct text name, bool late)
{
	guard_add_vector(&projection->guard, projection->count, vector, name);
	add_column(
	    projection, (struct output_column){ name, NONE, vector, late });
	projection->vector_count = MAX(projection->vector_count, vector + 1);
}

void
projection_supply(struct projection *projection, struct text name,
    const size_t *columns, size_t count)
{
	for (size_t i = 0; i < count; i++)
		guard_add_copy(&projection->guard, projection->count,
		    columns[i], projection->table.header.names[columns[i]]);
	add_column(
	    projection, (struct output_column){ name, NONE, NONE, false });
}

void
projection_append(
    struct projection *projection, const struct appended *appended)
{
	for (size_t i = 0; i < appended->count; i++) {
		guard_add_appended(
		    &projection->guard, projection->count, appended, i);
		projection_supply(
		    projection, appended->columns[i].name, NULL, 0);
	}
}

void
projection_send_saved(struct projection *projection)
{
	output_write(buffer_text(&projection->lines));
	projection->lines.len = 0;
}

static void
write_header(struct projection *projection)
{
	struct buffer *const line = &projection->lines;

	if (projection->header_written)
		return;
	projection->header_written = true;
	if (projection->table.options->no_header || projection->count == 0)
		return;
	for (size_t i = 0; i < projection->count; i++)
		write_name(
		    line, &projection->writer, projection->columns[i].name);
	if (projection->crlf)
		end_row_with_crlf(line);
	else
		end_row(line);
	projection_send_saved(projection);
}

/* What a row that did not fit has written so far is taken back. */
static void
write_piece(const struct projection *projection, struct share *share)
{
	struct row_writer *const row_writer = &share->row_writer;

	if (projection->filter.write != NULL)
		projection->filter.write(
		    projection->context, row_writer, share->scratch);
	else
		row_writer_write(row_writer);
	if (!row_writer->in_commit)
		row_writer->batch->out.len = row_writer->kept;
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const struct projection *const projection = context;
	const struct row_filter *const filter = &projection->filter;
	struct share *const share = scratch;

	share->first = batch->count > 0 ? batch->selected[0] : 0;
	share->end =
	    batch->count > 0 ? batch->selected[batch->count - 1] + 1U : 0;
	row_writer_start(&share->row_writer, projection, batch);
	if (filter->map != NULL &&
	    !filter->map(
		projection->context, &share->row_writer, share->scratch))
		return false;
	if (filter->saves_rows)
		return true;
	if (projection->hole_count > 0)
		row_writer_prepare(&share->row_writer);
	else
		write_piece(projection, share);
	return true;
}

static void
send_rows(struct projection *projection, struct share *share)
{
	struct row_writer *const row_writer = &share->row_writer;
	struct batch *const batch = row_writer->batch;

	if (batch->count == 0)
		return;
	write_header(projection);
	if (row_writer->done > batch->count)
		row_writer->done = row_writer->kept = 0;
	batch->out.len = row_writer->kept;
	row_writer->in_commit = true;
	if (row_writer->done < batch->count) {
		row_writer_send(row_writer);
		write_piece(projection, share);
	}
	row_writer_send(row_writer);
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	struct projection *const projection = context;
	const struct row_filter *const filter = &projection->filter;
	struct share *const share = scratch;
	const bool wanted = filter->commit == NULL ||
	    filter->commit(
		projection->context, &share->row_writer, share->scratch);

	/* Rows past a stop may settle earlier ones, but are not awaited. */
	if (!wanted)
		share->end = batch->rows;
	batch->count = guard_watch(&projection->guard,
	    (struct outgoing){
		batch, share->row_writer.vectors, share->row_writer.appended },
	    share->first, share->end);
	if (filter->saves_rows)
		projection_send_saved(projection);
	else
		send_rows(projection, share);
	guard_speak(&projection->guard);
	return wanted;
}

/* The next stage knows a total only by the first filled cell. */
static bool
hides_total(void *context, struct batch *batch, size_t row, size_t label_field)
{
	const struct projection *const projection = context;

	for (size_t i = 0; i < projection->count; i++) {
		const size_t column = projection->columns[i].column;

		if (column == NONE)
			return projection->columns[i].vector != NONE;
		if (!is_blank(cell_text(batch, row, column)))
			return batch->table->fields[column] != label_field;
	}
	return projection->count > 0;
}

static void
start(struct projection *projection)
{
	if (projection->writer.mark == '\0')
		projection->writer =
		    writer_like(&projection->table, projection->count);
	projection->holes = allocate(projection->count, sizeof(size_t));
	for (size_t i = 0; i < projection->count; i++)
		if (projection->columns[i].late)
			projection->holes[projection->hole_count++] =
			    projection->columns[i].vector;
	guard_start(&projection->guard, &projection->table, &projection->writer,
	    projection->count);
}

void
projection_run(struct projection *projection, const struct row_filter *filter)
{
	start(projection);
	if (filter == NULL)
		return;
	projection->filter = *filter;
	if (!filter->no_header_alone && !filter->saves_rows)
		write_header(projection);
	const struct tool tool = { .map = map,
		.commit = commit,
		.hides_total = hides_total,
		.context = projection,
		.scratch_size = sizeof(struct share) + filter->scratch_size,
		.skips_empty_rows = filter->skips_empty_rows,
		.minds_totals = filter->reads_totals };
	run_tool(&projection->table, &tool);
	guard_end_input(&projection->guard, filter->drops_saved_rows);
}

void
projection_write_saved(struct projection *projection, struct text saved,
    const struct value *values)
{
	struct buffer *const lines = &projection->lines;

	if (unlikely(!projection->header_written))
		write_header(projection);
	const size_t start = lines->len;

	add_saved_row(lines, projection, saved, values);
	if (unlikely(projection->guard.lines_to_watch > 0))
		guard_watch_line(
		    &projection->guard, buffer_since(lines, start));
	if (lines->len >= SAVED_PIECE_SIZE)
		projection_send_saved(projection);
}

_Noreturn void
projection_finish(struct projection *projection, enum status status)
{
	if (!projection->filter.no_header_alone)
		write_header(projection);
	projection_send_saved(projection);
	guard_finish(&projection->guard);
	finish(status);
}

#include "lib/base/memory.h"
#include "query/rows/row_writer.h"

#define SAVED_PIECE_SIZE ((size_t)128 << 10)

/* A thread's share: the draft, and after it the filter's own scratch. */
struct projection_scratch {
	struct row_writer rw;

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

/* Gives a source to the column that will be added next. */
static void
add_source(struct projection *projection, enum source_kind kind, size_t index)
{
	ENLARGE(projection->sources, projection->source_capacity,
	    projection->source_count + 1);
	projection->sources[projection->source_count++] =
	    (struct column_source){ kind, index, projection->count };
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
	add_source(projection, SOURCE_COPIED, column);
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
	add_source(projection, SOURCE_COMPUTED, vector);
	add_column(
	    projection, (struct output_column){ name, NONE, vector, late });
	projection->vector_count = MAX(projection->vector_count, vector + 1);
}

void
projection_supply(struct projection *projection, struct text name,
    const size_t *columns, size_t count)
{
	for (size_t i = 0; i < count; i++)
		add_source(projection, SOURCE_COPIED, columns[i]);
	add_column(
	    projection, (struct output_column){ name, NONE, NONE, false });
}

void
projection_append(
    struct projection *projection, const struct appended *appended)
{
	projection->appended = appended;
	for (size_t i = 0; i < appended->count; i++) {
		add_source(projection, SOURCE_APPENDED, i);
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
write_piece(const struct projection *projection, struct projection_scratch *own)
{
	struct row_writer *const rw = &own->rw;

	if (projection->filter.write != NULL)
		projection->filter.write(projection->context, rw, own->scratch);
	else
		row_writer_write(rw);
	if (!rw->in_commit)
		rw->batch->out.len = rw->kept;
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const struct projection *const projection = context;
	const struct row_filter *const filter = &projection->filter;
	struct projection_scratch *const own = scratch;

	row_writer_start(&own->rw, projection, batch);
	if (filter->map != NULL &&
	    !filter->map(projection->context, &own->rw, own->scratch))
		return false;
	if (filter->save == NULL && projection->hole_count == 0)
		write_piece(projection, own);
	return true;
}

static void
send_rows(struct projection *projection, struct projection_scratch *own)
{
	struct row_writer *const rw = &own->rw;
	struct batch *const batch = rw->batch;

	if (batch->count == 0)
		return;
	write_header(projection);
	if (rw->done > batch->count)
		rw->done = rw->kept = 0;
	batch->out.len = rw->kept;
	rw->in_commit = true;
	if (rw->done < batch->count) {
		row_writer_send(rw);
		write_piece(projection, own);
	}
	row_writer_send(rw);
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	struct projection *const projection = context;
	const struct row_filter *const filter = &projection->filter;
	struct projection_scratch *const own = scratch;
	const bool wanted = filter->commit == NULL ||
	    filter->commit(projection->context, &own->rw, own->scratch);

	checks_rows(projection->checks,
	    &(struct checked_rows){ batch, .stops = !wanted,
		.times = own->rw.times, .writer = &own->rw });
	if (filter->save != NULL) {
		filter->save(projection->context, &own->rw, own->scratch);
		projection_send_saved(projection);
	} else
		send_rows(projection, own);
	return wanted;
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
}

void
projection_run(struct projection *projection, const struct row_filter *filter,
    struct checks *checks)
{
	start(projection);
	projection->checks = checks;
	if (filter == NULL)
		return;
	projection->filter = *filter;
	if (!filter->no_header_alone && filter->save == NULL)
		write_header(projection);
	const struct tool tool = { .map = map,
		.commit = commit,
		.checks = checks,
		.context = projection,
		.scratch_size =
		    sizeof(struct projection_scratch) + filter->scratch_size };
	run_tool(&projection->table, &tool);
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
	if (unlikely(projection->saved_lines++ < EARLY_ROW_COUNT))
		checks_saved_line(
		    projection->checks, buffer_since(lines, start));
	if (lines->len >= SAVED_PIECE_SIZE)
		projection_send_saved(projection);
}

_Noreturn void
projection_finish(struct projection *projection, enum status status)
{
	if (!projection->filter.no_header_alone)
		write_header(projection);
	projection_send_saved(projection);
	checks_finish(projection->checks);
	finish(status);
}

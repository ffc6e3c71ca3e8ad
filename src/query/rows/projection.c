/* A projection's columns, and its map and commit. */

#include "lib/base/memory.h"
#include "query/rows/row_writer.h"

#define SAVED_PIECE_SIZE ((size_t)128 << 10)

/* A thread's row writer, followed by the filter's own scratch. */
struct projection_scratch {
	struct row_writer rw;
	max_align_t scratch[];
};

void
projection_open(struct projection *p, struct words files, binder *bind,
    void *context, bool bare)
{
	*p = (struct projection){ .context = context };
	output_may_be_bare(bare);
	open_input(&p->table, files, bind, context);
}

/* Gives a source to the column that will be added next. */
static void
add_source(struct projection *p, enum source_kind kind, size_t index)
{
	ENLARGE(p->sources, p->source_capacity, p->source_count + 1);
	p->sources[p->source_count++] =
	    (struct column_source){ kind, index, p->count };
}

static void
add_column(struct projection *p, struct output_column column)
{
	ENLARGE(p->columns, p->capacity, p->count + 1);
	p->columns[p->count++] = column;
}

void
projection_copy(struct projection *p, size_t column, struct text name)
{
	add_source(p, SOURCE_COPIED, column);
	add_column(p, (struct output_column){ name, column, NONE, false });
}

void
projection_copy_all(struct projection *p)
{
	const struct header *const header = &p->table.header;

	for (size_t i = 0; i < header->count; i++)
		projection_copy(p, i, header->names[i]);
}

void
projection_compute(
    struct projection *p, size_t vector, struct text name, bool late)
{
	add_source(p, SOURCE_COMPUTED, vector);
	add_column(p, (struct output_column){ name, NONE, vector, late });
	p->vector_count = MAX(p->vector_count, vector + 1);
}

void
projection_supply(
    struct projection *p, struct text name, const size_t *columns, size_t count)
{
	for (size_t i = 0; i < count; i++)
		add_source(p, SOURCE_COPIED, columns[i]);
	add_column(p, (struct output_column){ name, NONE, NONE, false });
}

void
projection_append(struct projection *p, const struct appended *appended)
{
	p->appended = appended;
	for (size_t i = 0; i < appended->count; i++) {
		add_source(p, SOURCE_APPENDED, i);
		projection_supply(p, appended->columns[i].name, NULL, 0);
	}
}

void
projection_send_saved(struct projection *p)
{
	output_write(buffer_text(&p->lines));
	p->lines.len = 0;
}

static void
write_header(struct projection *p)
{
	struct buffer *const line = &p->lines;

	if (p->header_written)
		return;
	p->header_written = true;
	if (p->table.options->no_header || p->count == 0)
		return;
	for (size_t i = 0; i < p->count; i++)
		write_name(line, &p->writer, p->columns[i].name);
	if (p->crlf)
		end_row_with_crlf(line);
	else
		end_row(line);
	projection_send_saved(p);
}

/*
 * Formats rows. In the map, a row that does not fit in the piece is taken back.
 */
static void
write_piece(const struct projection *p, struct projection_scratch *own)
{
	struct row_writer *const rw = &own->rw;

	if (p->filter.write != NULL)
		p->filter.write(p->context, rw, own->scratch);
	else
		row_writer_write(rw);
	if (!rw->in_commit)
		rw->batch->out.len = rw->kept;
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const struct projection *const p = context;
	const struct row_filter *const filter = &p->filter;
	struct projection_scratch *const own = scratch;

	row_writer_start(&own->rw, p, batch);
	if (filter->map != NULL &&
	    !filter->map(p->context, &own->rw, own->scratch))
		return false;
	if (filter->save == NULL && p->hole_count == 0)
		write_piece(p, own);
	return true;
}

/* Writes what the map formatted, and then the rows that it could not. */
static void
send_rows(struct projection *p, struct projection_scratch *own)
{
	struct row_writer *const rw = &own->rw;
	struct batch *const batch = rw->batch;

	if (batch->count == 0)
		return;
	write_header(p);
	/* If the commit has dropped rows that were formatted, start again. */
	if (rw->done > batch->count)
		rw->done = rw->kept = 0;
	batch->out.len = rw->kept;
	rw->in_commit = true;
	if (rw->done < batch->count) {
		row_writer_send(rw);
		write_piece(p, own);
	}
	row_writer_send(rw);
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	struct projection *const p = context;
	const struct row_filter *const filter = &p->filter;
	struct projection_scratch *const own = scratch;
	const bool wanted = filter->commit == NULL ||
	    filter->commit(p->context, &own->rw, own->scratch);

	checks_rows(p->checks,
	    &(struct checked_rows){ batch, .stops = !wanted,
		.groups = own->rw.groups, .times = own->rw.times,
		.writer = &own->rw });
	if (filter->save != NULL) {
		filter->save(p->context, &own->rw, own->scratch);
		projection_send_saved(p);
	} else
		send_rows(p, own);
	return wanted;
}

static void
start(struct projection *p)
{
	if (p->writer.mark == '\0')
		p->writer = writer_like(&p->table, p->count);
	p->holes = allocate(p->count, sizeof(size_t));
	for (size_t i = 0; i < p->count; i++)
		if (p->columns[i].late)
			p->holes[p->hole_count++] = p->columns[i].vector;
}

void
projection_run(struct projection *p, const struct row_filter *filter,
    struct checks *checks)
{
	start(p);
	p->checks = checks;
	if (filter == NULL)
		return;
	p->filter = *filter;
	if (!filter->no_header_alone && filter->save == NULL)
		write_header(p);
	const struct tool tool = { .map = map,
		.commit = commit,
		.checks = checks,
		.context = p,
		.skips_empty_rows = filter->skips_empty_rows,
		.scratch_size =
		    sizeof(struct projection_scratch) + filter->scratch_size };
	run_tool(&p->table, &tool);
}

void
projection_write_saved(
    struct projection *p, struct text saved, const struct value *values)
{
	struct buffer *const lines = &p->lines;

	if (unlikely(!p->header_written))
		write_header(p);
	const size_t start = lines->len;

	add_saved_row(lines, p, saved, values);
	if (unlikely(p->saved_lines++ < EARLY_ROW_COUNT))
		checks_saved_line(p->checks, buffer_since(lines, start));
	if (lines->len >= SAVED_PIECE_SIZE)
		projection_send_saved(p);
}

_Noreturn void
projection_finish(struct projection *p, enum status status)
{
	if (!p->filter.no_header_alone)
		write_header(p);
	projection_send_saved(p);
	checks_finish(p->checks);
	finish(status);
}

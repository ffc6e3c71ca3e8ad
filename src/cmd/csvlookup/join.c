/* Streams the input, and writes each row with its partner's cells. */

#include <stdio.h>

#include "cmd/csvlookup/lookup.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

/* csvlookup(1) states this limit. */
#define MAX_SAMPLED_KEYS 100000

/* The look-up of one input row's key. */
struct probe {
	uint32_t hash, id; /* `id` is in loaded.keys, or NO_KEY */
	size_t start, len; /* the key, in the scratch's `keys` */
};

struct join_scratch {
	struct buffer key_columns, keys;
	struct probe *probes;
	size_t rows;                       /* how many were looked up */
	size_t unmatched, first_unmatched; /* a count, and a row */
};

static struct buffer empty_cells; /* for a row without a partner */
static struct failed_lookup failed;
static size_t unmatched;
static char first_unmatched[MESSAGE_SIZE / 2]; /* its location */

/*
 * Looks up every selected row. All keys are built and hashed first, so that the
 * hash table's memory can be prefetched for later rows.
 */
static bool
find_partners(struct batch *batch, struct join_scratch *s)
{
	struct probe *const probes = s->probes =
	    batch_array(batch, sizeof(*probes));
	const struct key_column *const columns =
	    read_keys(&s->key_columns, &job.input_keys, batch);
	const size_t count = batch->count;

	if (columns == NULL)
		return false;
	s->keys.len = 0;
	for (size_t i = 0; i < count; i++) {
		const size_t start = s->keys.len;

		add_key(&s->keys, columns, batch, i);
		probes[i] = (struct probe){ .start = start,
			.len = s->keys.len - start };
	}
	for (size_t i = 0; i < count; i++)
		probes[i].hash = keyset_hash(text_head(
		    buffer_since(&s->keys, probes[i].start), probes[i].len));
	for (size_t i = 0; i < count; i++) {
		if (i + 3 * PREFETCH_AHEAD < count)
			keyset_prefetch(&loaded.keys,
			    probes[i + 3 * PREFETCH_AHEAD].hash,
			    probes[i + 2 * PREFETCH_AHEAD].hash,
			    probes[i + PREFETCH_AHEAD].hash);
		probes[i].id = keyset_find(&loaded.keys,
		    text_head(
			buffer_since(&s->keys, probes[i].start), probes[i].len),
		    probes[i].hash);
		if (probes[i].id != NO_KEY)
			__builtin_prefetch(&loaded.first[probes[i].id]);
	}
	return true;
}

/*
 * Counts a row without a partner. Reports a cell error and returns false if the
 * cause may be that only one of the two files is UTF-8.
 */
static bool
note_unmatched(struct batch *batch, struct join_scratch *s, size_t row)
{
	size_t column = loaded.has_utf8 ?
	    find_non_ascii(&job.input_keys, batch, row, false) :
	    NONE;

	if (s->unmatched++ == 0)
		s->first_unmatched = row;
	if (column == NONE && loaded.has_non_utf8)
		column = find_non_ascii(&job.input_keys, batch, row, true);
	return column == NONE ||
	    batch_fail(batch, CELL_FATAL, row, column,
		"cannot be matched, since only one of the two files is UTF-8; convert the "
		"other with csvselect --encoding=NAME 1-");
}

INLINE struct text
cells_of(const struct partner *p)
{
	return (struct text){ loaded.cells.data + p->start, p->len };
}

static bool
map(void *context, struct row_writer *rw, void *scratch)
{
	struct batch *const batch = rw->batch;
	struct join_scratch *const s = scratch;
	struct text *const appended = batch_array(batch, sizeof(*appended));
	size_t kept = 0;

	(void)context;
	if (!find_partners(batch, s))
		return false;
	s->unmatched = 0;
	s->rows = batch->count;
	for (size_t i = 0, count = batch->count; i < count; i++) {
		const uint32_t row = batch->selected[i], id = s->probes[i].id;

		if (id == NO_KEY && !note_unmatched(batch, s, row))
			return false;
		if (id == NO_KEY ? job.inner : job.unmatched_only)
			continue;
		appended[kept] = id == NO_KEY ? buffer_text(&empty_cells) :
						cells_of(&loaded.first[id]);
		s->probes[kept].id = id;
		batch->selected[kept++] = row;
	}
	batch->count = kept;
	rw->appended = appended;
	return true;
}

INLINE void
write_line(struct row_writer *rw, struct text appended)
{
	struct batch *const batch = rw->batch;

	row_writer_copy(rw, &batch->out, batch->selected[rw->done]);
	buffer_add_padded(&batch->out, appended);
	end_row(&batch->out);
}

static bool
write_later_partners(struct row_writer *rw, const struct partner *partner)
{
	while (partner->next != NONE) {
		if (!row_writer_has_room(rw))
			return false;
		partner = &loaded.later[partner->next];
		write_line(rw, cells_of(partner));
	}
	return true;
}

static void
write_joined(void *context, struct row_writer *rw, void *scratch)
{
	const struct join_scratch *const s = scratch;
	const size_t count = rw->batch->count;

	(void)context;
	for (size_t i = rw->done; i < count; i++) {
		__builtin_prefetch(
		    rw->appended[MIN(i + PREFETCH_AHEAD, count - 1)].data);
		write_line(rw, rw->appended[i]);
		if (job.all_partners && s->probes[i].id != NO_KEY &&
		    !write_later_partners(rw, &loaded.first[s->probes[i].id]))
			return;
		if (!row_writer_end_row(rw))
			return;
	}
}

/* Keeps the input's keys for the check, until some row has a partner. */
static void
sample_keys(const struct join_scratch *s)
{
	static bool matched;

	if (!matched && s->unmatched < s->rows) {
		matched = true;
		keyset_free(&failed.input_keys);
		failed.input_keys = (struct keyset){ 0 };
	}
	for (size_t i = 0;
	     !matched && i < s->rows && unmatched + i < MAX_SAMPLED_KEYS; i++)
		if (s->probes[i].len > 0)
			keyset_add(&failed.input_keys,
			    text_head(
				buffer_since(&s->keys, s->probes[i].start),
				s->probes[i].len),
			    s->probes[i].hash);
}

static bool
commit(void *context, struct row_writer *rw, void *scratch)
{
	const struct join_scratch *const s = scratch;

	(void)context;
	if (unmatched == 0 && s->unmatched > 0)
		snprintf(first_unmatched, sizeof(first_unmatched), "%s",
		    batch_location(rw->batch, s->first_unmatched,
			job.input_keys.items[0].column));
	sample_keys(s);
	unmatched += s->unmatched;
	return true;
}

void
join_input(void)
{
	const struct row_filter filter = { .map = map,
		.commit = commit,
		.write = write_joined,
		.scratch_size = sizeof(struct join_scratch) };

	for (size_t i = 0; i < job.appended.count; i++)
		write_text(&empty_cells, &job.projection.writer, text_of(""));
	failed = (struct failed_lookup){ &job.input_keys, job.untyped,
		job.table.source.name.text, &loaded.keys };
	projection_run(&job.projection, &filter,
	    checks_for((struct check_subject){
		.projection = &job.projection, .lookup = &failed }));
	if (unmatched > 0 && !job.inner && !job.unmatched_only)
		warning(
		    "%zu row%s had no partner in %s, the first at %s; --inner drops such rows, "
		    "and --unmatched shows them",
		    unmatched, PLURAL(unmatched), job.table.source.name.text,
		    first_unmatched);
}

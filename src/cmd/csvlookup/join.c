/* Streams the input, and writes each row with its partner's cells. */

#include <stdio.h>

#include "cmd/csvlookup/lookup.h"
#include "lib/base/memory.h"
#include "query/check/checks.h"
#include "query/rows/row_writer.h"

/* csvlookup(1) states this limit. */
#define MAX_SAMPLED_KEYS 100000

/* The arrays have an item for each selected row. */
struct join_scratch {
	struct buffer key_columns, key_bytes;
	struct text *keys;
	const char **rows;      /* the first partner, or NULL */
	struct links *partners; /* all of them, if keys may repeat */
	size_t looked_up;
	bool key_found;                    /* whatever became of the times */
	size_t unmatched, first_unmatched; /* a count, and a row */
};

static struct buffer empty_cells; /* for a row without a partner */
static struct failed_lookup failed;
static size_t unmatched;
static char first_unmatched[MESSAGE_SIZE / 2]; /* its location */
static bool *used;                             /* by stored row, for --outer */

static bool
find_keys(struct batch *batch, struct join_scratch *s)
{
	const struct key_column *const columns =
	    read_keys(&s->key_columns, &job.input_side.keys, batch);
	const size_t count = s->looked_up = batch->count;

	if (columns == NULL)
		return false;
	s->keys = batch_array(batch, sizeof(*s->keys));
	s->rows = batch_array(batch, sizeof(*s->rows));
	s->key_bytes.len = 0;
	for (size_t i = 0; i < count; i++) {
		const size_t start = s->key_bytes.len;

		add_key(&s->key_bytes, columns, batch, i);
		s->keys[i].len = s->key_bytes.len - start;
	}
	buffer_point_texts(&s->key_bytes, s->keys, count);
	store_find(&job.store, s->keys, count, s->rows);
	s->key_found = false;
	for (size_t i = 0; i < count && !s->key_found; i++)
		s->key_found = s->rows[i] != NULL;
	return true;
}

static bool
is_too_old(struct instant time, struct date now)
{
	struct date oldest;

	return date_subtract(now, job.within, &oldest) &&
	    instant_compare(time, instant_of_date(oldest)) < 0;
}

/* Narrows each row's chain to the links that --asof and --within allow. */
static bool
find_times(struct batch *batch, struct join_scratch *s)
{
	const struct time_order *const time = &job.input_side.time;
	const bool limited = job.within.count >= 0;
	const struct date *const dates =
	    limited ? read_time_dates(batch, time) : NULL;
	const struct instant *const times =
	    limited ? times_of_dates(batch, dates) : read_times(batch, time);

	for (size_t i = 0; times != NULL && i < batch->count; i++) {
		struct links *const found = &s->partners[i];

		if (s->rows[i] == NULL)
			continue;
		if (times[i].grain != GRAIN_MISSING &&
		    (times[i].grain == GRAIN_NUMBER) !=
			(found->first->time.grain == GRAIN_NUMBER))
			return batch_fail(batch, CELL_FATAL, batch->selected[i],
			    time->columns.items[0].column,
			    "is a date, but the table's times are numbers; give their spelling with --date-format");
		*found = latest_links(*found, times[i]);
		s->rows[i] = times[i].grain == GRAIN_MISSING ||
			found->first == found->end ||
			(limited && is_too_old(found->first->time, dates[i])) ?
		    NULL :
		    found->first->row;
	}
	return times != NULL;
}

static bool
find_partners(struct batch *batch, struct join_scratch *s)
{
	if (!find_keys(batch, s))
		return false;
	if (!keys_may_repeat())
		return true;
	s->partners = batch_array(batch, sizeof(*s->partners));
	for (size_t i = 0; i < batch->count; i++)
		if (s->rows[i] != NULL)
			s->partners[i] = chain_of(s->rows[i]);
	return job.time_names == NULL || find_times(batch, s);
}

/*
 * Counts a row without a partner. Reports a cell error and returns false if the
 * cause may be that only one of the two files is UTF-8.
 */
static bool
note_unmatched(struct batch *batch, struct join_scratch *s, size_t row)
{
	size_t column = job.has_utf8 ?
	    find_non_ascii(&job.input_side.keys, batch, row, false) :
	    NONE;

	if (s->unmatched++ == 0)
		s->first_unmatched = row;
	if (column == NONE && job.has_non_utf8)
		column = find_non_ascii(&job.input_side.keys, batch, row, true);
	return column == NONE ||
	    batch_fail(batch, CELL_FATAL, row, column,
		"cannot be matched, since only one of the two files is UTF-8; convert the "
		"other with csvselect --encoding=NAME 1-");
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
	for (size_t i = 0, count = batch->count; i < count; i++) {
		const uint32_t row = batch->selected[i];
		const char *const partner = s->rows[i];

		if (partner == NULL && !note_unmatched(batch, s, row))
			return false;
		if (partner == NULL ? job.inner : job.unmatched_only)
			continue;
		appended[kept] = partner == NULL ? buffer_text(&empty_cells) :
						   stored_cells(partner);
		s->rows[kept] = partner;
		if (partner != NULL && job.all_partners)
			s->partners[kept] = s->partners[i];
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
write_later_partners(struct row_writer *rw, struct links partners)
{
	while (++partners.first < partners.end) {
		if (!row_writer_has_room(rw))
			return false;
		write_line(rw, stored_cells(partners.first->row));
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
		write_line(rw, rw->appended[i]);
		if (job.all_partners && s->rows[i] != NULL &&
		    !write_later_partners(rw, s->partners[i]))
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

	if (!matched && s->key_found) {
		matched = true;
		keyset_free(&failed.input_keys);
		failed.input_keys = (struct keyset){ 0 };
	}
	for (size_t i = 0;
	     !matched && i < s->looked_up && unmatched + i < MAX_SAMPLED_KEYS;
	     i++)
		if (s->keys[i].len > 0)
			keyset_add(&failed.input_keys, s->keys[i],
			    keyset_hash(s->keys[i]));
}

/* Gives the check TABLE's keys, one at a time. */
static struct text
next_table_key(bool restart)
{
	static struct walk w;

	if (restart)
		w = (struct walk){ 0 };
	while (store_walk(&job.store, &w, job.store.span_count))
		if (stored_key(w.row).len > 0)
			return stored_key(w.row);
	return text_of("");
}

/*
 * Under --all, a row uses all of its partners at once. So if the first is
 * marked, the others are too.
 */
static void
mark_used(const struct join_scratch *s, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (s->rows[i] == NULL || used[notes_of(s->rows[i]).number])
			continue;
		used[notes_of(s->rows[i]).number] = true;
		if (job.all_partners)
			for (const struct link *link = s->partners[i].first;
			     link < s->partners[i].end; link++)
				used[notes_of(link->row).number] = true;
	}
}

static bool
commit(void *context, struct row_writer *rw, void *scratch)
{
	const struct join_scratch *const s = scratch;

	(void)context;
	if (unmatched == 0 && s->unmatched > 0)
		snprintf(first_unmatched, sizeof(first_unmatched), "%s",
		    batch_location(rw->batch, s->first_unmatched,
			matched_column(&job.input_side, 0)));
	if (job.outer)
		mark_used(s, rw->batch->count);
	sample_keys(s);
	unmatched += s->unmatched;
	return true;
}

const bool *
join_input(void)
{
	const struct row_filter filter = { .map = map,
		.commit = commit,
		.write = write_joined,
		.scratch_size = sizeof(struct join_scratch) };

	for (size_t i = 0; i < job.appended.count; i++)
		write_text(&empty_cells, &job.projection.writer, text_of(""));
	failed = (struct failed_lookup){ &job.input_side.keys, job.untyped,
		job.table.source.name.text, next_table_key };
	used = allocate(job.outer ? job.store.count : 0, sizeof(*used));
	projection_run(&job.projection, &filter,
	    checks_for((struct check_subject){
		.projection = &job.projection, .lookup = &failed }));
	if (unmatched > 0 && !job.inner && !job.outer && !job.unmatched_only)
		warning(
		    "%zu row%s had no partner in %s, the first at %s; --inner drops such rows, "
		    "and --unmatched shows them",
		    unmatched, PLURAL(unmatched), job.table.source.name.text,
		    first_unmatched);
	return used;
}

/*
 * Loads TABLE. The map turns each row into its stored form, and the commit
 * copies those into the store.
 */

#include "cmd/csvlookup/lookup.h"
#include "query/check/checks.h"

struct load_scratch {
	struct buffer key_columns;
	const struct instant *times; /* NULL without --asof */
	const bool *flagged;         /* from appended_scan */
	bool has_utf8, has_non_utf8;
};

/* The commit fills in the row's number. */
static void
add_notes(struct batch *batch, const struct load_scratch *s, size_t i)
{
	const struct quoting quoting =
	    quoting_for(&job.projection.writer, batch);
	struct buffer *const out = &batch->out;
	struct row_notes notes = { 0 };

	if (s->times != NULL)
		notes.time = s->times[i];
	buffer_add_bytes(out, &notes, sizeof(notes));
	for (size_t k = 0, column;
	     job.outer && (column = matched_column(&job.table_side, k)) != NONE;
	     k++) {
		const size_t start = short_part_begin(out);

		copy_cell(out, quoting,
		    raw_cell(cursor_on(batch, column), batch->selected[i]));
		short_part_end(out, start);
	}
}

static void
note_encodings(struct batch *batch, struct load_scratch *s)
{
	const struct list *const keys = &job.table_side.keys;

	s->has_utf8 = s->has_non_utf8 = false;
	if (text_is_ascii(buffer_text(&batch->out)))
		return;
	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->selected[i];

		s->has_utf8 |= find_non_ascii(keys, batch, row, true) != NONE;
		s->has_non_utf8 |=
		    find_non_ascii(keys, batch, row, false) != NONE;
	}
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	struct load_scratch *const s = scratch;
	struct buffer *const out = &batch->out;
	const struct key_column *const keys =
	    read_keys(&s->key_columns, &job.table_side.keys, batch);

	(void)context;
	if (keys == NULL ||
	    (job.time_names != NULL &&
		(s->times = read_times(batch, &job.table_side.time)) == NULL))
		return false;
	for (size_t i = 0; i < batch->count; i++) {
		size_t start = short_part_begin(out);

		if (s->times == NULL || s->times[i].grain != GRAIN_MISSING)
			add_key(out, keys, batch, i);
		short_part_end(out, start);
		start = short_part_begin(out);
		appended_copy(&job.appended, out, batch, batch->selected[i]);
		short_part_end(out, start);
		if (!job.store.has_notes)
			continue;
		start = short_part_begin(out);
		add_notes(batch, s, i);
		short_part_end(out, start);
	}
	note_encodings(batch, s);
	s->flagged = appended_scan(&job.appended, batch);
	return true;
}

static void
number_stored_rows(struct buffer *rows, size_t count)
{
	const char *row = rows->data;

	for (size_t n = job.store.count; n < job.store.count + count;
	     n++, row = stored_next(&job.store, row))
		memcpy(rows->data + (stored_notes(row).data - rows->data) +
			offsetof(struct row_notes, number),
		    &n, sizeof(n));
}

/*
 * The store wants runs of rows that have one line each. Most batches are one.
 */
static void
store_rows(struct batch *batch)
{
	const uint32_t *const selected = batch->selected;
	const size_t count = batch->count;
	size_t line = batch_line(batch, selected[0]);
	const char *first = batch->out.data, *next = first;

	if (batch_line(batch, selected[count - 1]) == line + count - 1) {
		store_add(&job.store, buffer_text(&batch->out), count, line);
		return;
	}
	for (size_t i = 1, run = 1; i <= count; i++, run++) {
		const size_t next_line =
		    i < count ? batch_line(batch, selected[i]) : NONE;

		next = stored_next(&job.store, next);
		if (next_line == line + run)
			continue;
		store_add(&job.store, text_between(first, next), run, line);
		first = next;
		line = next_line;
		run = 0;
	}
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	const struct load_scratch *const s = scratch;

	checks_rows(
	    context, &(struct checked_rows){ batch, .times = s->times });
	appended_watch(&job.appended, batch, s->flagged);
	job.has_utf8 |= s->has_utf8;
	job.has_non_utf8 |= s->has_non_utf8;
	if (job.store.has_notes)
		number_stored_rows(&batch->out, batch->count);
	if (batch->count > 0)
		store_rows(batch);
	return true;
}

static void
refuse_repeat(const char *row, const char *first)
{
	const struct list_item *const key = job.table_side.keys.items;
	struct buffer what = { 0 };

	if (row == first)
		return;
	if (type_of_suffix(key->suffixes) == TYPE_TEXT)
		buffer_printf(&what, "column %s: \"%s\"",
		    SHOW(job.table.header.names[key->column]),
		    SHOW(text_of(stored_key(row).data)));
	else
		buffer_add_string(&what, "the row");
	die("%s:%zu: %s repeats the key of line %zu; remove one, or give --all for a row with each",
	    job.table.source.name.text, store_line(&job.store, row),
	    buffer_string(&what), store_line(&job.store, first));
}

void
load_table(void)
{
	struct checks *const checks =
	    checks_for((struct check_subject){ .table = &job.table,
		.time = job.time_names != NULL ? &job.table_side.time : NULL });
	const struct tool tool = { map, commit, .context = checks,
		.checks = checks, .scratch_size = sizeof(struct load_scratch),
		.skips_empty_rows = true };

	job.store.has_notes = keys_may_repeat() || job.outer;
	appended_start(&job.appended, &job.table, &job.projection.writer);
	run_tool(&job.table, &tool);
	if (keys_may_repeat())
		chains_build();
	else if (!store_index_unique(&job.store, usable_threads()))
		store_index_in_order(&job.store, refuse_repeat);
}

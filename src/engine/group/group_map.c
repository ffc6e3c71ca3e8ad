/*
 * Finds the groups of a batch's rows, by the cheapest of three methods:
 *
 *   1. A row with the same raw key as the row before shares that row's group.
 *   2. The scratch's memo maps raw keys to ids, and needs no lock.
 *   3. The shared dictionary holds every key, in normal form.
 *
 * A raw key is the group cells as they are written in the input. Equal raw keys
 * are always in the same group, but different raw keys may be too.
 */

#include "csv/column/values.h"
#include "engine/group/groups.h"
#include "lib/base/memory.h"
#include "lib/unicode/unicode.h"
#include "lib/value/key.h"

#define SAMPLED_ROWS 32
#define MEMO_PAUSE 63    /* maps */
#define MAX_RAW_PART 254 /* so that a length fits in a byte */

static_assert(MEMO_MISS == NO_GROUP, "an unknown key keeps the memo's answer");

/* Runs of rows with equal raw keys. If `starts` is NULL, each row is a run. */
struct key_runs {
	struct cursor cursor;   /* on the raw keys */
	const uint32_t *rows;   /* each run's first row, for the cursor */
	const uint32_t *starts; /* indexes into the selection, then its size */
	size_t count;
};

INLINE uint32_t
run_start(const struct key_runs *runs, size_t run)
{
	return runs->starts != NULL ? runs->starts[run] : (uint32_t)run;
}

/* Whether the raw key is a single cell, which can be used where it lies. */
static bool
is_one_name(const struct groups *groups)
{
	return groups->columns.count == 1 &&
	    !is_period(groups->columns.items[0].period);
}

/*
 * Reads the columns that are not text, and rounds dates down to their periods.
 */
static bool
read_typed_columns(
    const struct groups *groups, struct batch *batch, struct date **dates)
{
	for (size_t i = 0; i < groups->columns.count; i++) {
		const struct list_item *const item = &groups->columns.items[i];

		if (is_numeric_name(item) &&
		    read_numbers(batch, item->column, STRICT) == NULL)
			return false;
		if (!is_period(item->period))
			continue;
		dates[i] = read_dates(batch, item->column, STRICT);
		if (dates[i] == NULL)
			return false;
		period_cut_all(dates[i], batch->count, item->period);
	}
	return true;
}

/*
 * Writes a cell and then its length. An overlong cell is truncated and stamped
 * with its row, so that it equals no other row's. It is too long for the memo.
 */
INLINE char *
put_raw_part(char *to, struct text cell, uint32_t row)
{
	if (unlikely(cell.len > MAX_RAW_PART)) {
		cell.len = MAX_RAW_PART + 1;
		to = copy_padded(to, cell);
		memcpy(to - sizeof(row), &row, sizeof(row));
	} else
		to = copy_padded(to, cell);
	*to = (char)cell.len;
	return to + 1;
}

/* Builds raw keys by joining each row's cells and periods into one column. */
static struct key_runs
join_columns(
    const struct groups *groups, struct batch *batch, struct group_scratch *g)
{
	const size_t count = batch->count, width = groups->columns.count;
	const struct list_item *const items = groups->columns.items;
	const size_t *const fields = batch->table->fields;
	const struct cursor whole = cursor_on_field(batch, 0);
	struct date *const *const dates = g->dates;
	const uint32_t *const selected = batch->selected;
	uint32_t *restrict const ends =
	    buffer_array(&g->raw_ends, count + 1, sizeof(*ends));
	uint32_t *restrict const rows = batch_array(batch, sizeof(*rows));
	struct buffer keys = g->raw_keys;

	keys.len = 0;
	ends[0] = BEFORE_START;
	for (uint32_t i = 0; i < count; i++) {
		if (unlikely(keys.capacity - keys.len <=
			width * (MAX_RAW_PART + 2) + 1)) {
			g->raw_keys = keys;
			buffer_grow(
			    &g->raw_keys, width * (MAX_RAW_PART + 2) + 1);
			keys = g->raw_keys;
		}
		char *to = keys.data + keys.len;

		for (size_t part = 0; part < width; part++)
			if (dates[part] != NULL) {
				const struct date *const date = &dates[part][i];
				const int64_t start =
				    date->grain != GRAIN_MISSING ?
				    date->seconds :
				    INT64_MIN;

				memcpy(to, &start, sizeof(start));
				to += sizeof(start);
			} else
				to = put_raw_part(to,
				    raw_cell((struct cursor){ whole.text,
						 whole.ends +
						     fields[items[part].column],
						 whole.stride },
					selected[i]),
				    i);
		*to = '\n';
		ends[i + 1] = (uint32_t)(to - keys.data);
		keys.len = ends[i + 1] + 1U;
		rows[i] = i;
	}
	return (
	    struct key_runs){ { keys.data, ends + 1, 1 }, rows, NULL, count };
}

INLINE bool
continues_run(const struct key_runs *all, size_t i)
{
	return text_equal_padded(raw_cell(all->cursor, all->rows[i]),
	    raw_cell(all->cursor, all->rows[i - 1]));
}

/* Merges equal neighbours into runs, if the first rows suggest that it pays. */
static struct key_runs
find_runs(struct batch *batch, struct key_runs all)
{
	size_t breaks = 0, count = 1;

	for (size_t i = 1; i < MIN(all.count, SAMPLED_ROWS); i++)
		breaks += !continues_run(&all, i);
	if (all.count < SAMPLED_ROWS || breaks > SAMPLED_ROWS / 4)
		return all;
	uint32_t *restrict const rows = batch_array(batch, sizeof(*rows));
	uint32_t *restrict const starts = batch_array(batch, sizeof(*starts));

	rows[0] = all.rows[0];
	starts[0] = 0;
	for (uint32_t i = 1; i < all.count; i++)
		if (!continues_run(&all, i)) {
			rows[count] = all.rows[i];
			starts[count++] = i;
		}
	starts[count] = (uint32_t)all.count;
	return (struct key_runs){ all.cursor, rows, starts, count };
}

/*
 * Appends a cell's number in its shortest plain form, or nothing if it is
 * missing.
 */
static void
add_number(struct buffer *out, struct batch *batch, size_t row, size_t column)
{
	if (cell_is_missing(batch, row, column))
		return;
	struct numeral numeral = spelling_of(batch, row, column);

	numeral.percent = false;
	numeral_format(out, &numeral, '.');
	while (numeral.scale > 0 && out->data[out->len - 1] == '0')
		out->len--;
	out->len -= out->data[out->len - 1] == '.';
}

/* Appends the i'th selected row's normal key to g->keys. Returns its length. */
static NOINLINE size_t
add_key(const struct groups *groups, struct batch *batch,
    struct group_scratch *g, size_t i)
{
	struct buffer *const out = &g->keys;
	const size_t start = out->len, width = groups->columns.count;

	for (size_t part = 0; part < width; part++) {
		const struct list_item *const item =
		    &groups->columns.items[part];
		const size_t at = part + 1 < width ? part_begin(out) : NONE;

		if (is_numeric_name(item))
			add_number(
			    out, batch, batch->selected[i], item->column);
		else if (g->dates[part] == NULL)
			add_normal(out,
			    cell_text(batch, batch->selected[i], item->column),
			    groups->ignore_case && item->suffixes == 0 ?
				SAME_LETTERS :
				SAME_TEXT);
		else if (g->dates[part][i].grain != GRAIN_MISSING)
			key_add_signed(out, g->dates[part][i].seconds);
		if (at != NONE)
			part_end(out, at);
	}
	return out->len - start;
}

/*
 * Makes a query for each run that the memo missed, and returns their count. A
 * plain ASCII cell is already in normal form, and is not copied.
 */
static size_t
make_queries(const struct groups *groups, struct batch *batch,
    struct group_scratch *g, const struct key_runs *runs, const uint32_t *ids)
{
	struct key_query *restrict const queries =
	    buffer_array(&g->queries, runs->count, sizeof(*queries));
	const bool bare = is_one_name(groups) &&
	    !is_numeric_name(groups->columns.items) && !groups->ignore_case &&
	    !batch->scan.special;
	size_t count = 0;

	g->keys.len = 0;
	for (uint32_t run = 0; run < runs->count; run++) {
		if (ids[run] != MEMO_MISS)
			continue;
		const struct text cell =
		    unquoted(raw_cell(runs->cursor, runs->rows[run]));

		if (likely(bare && is_plain_ascii(cell, 0)))
			queries[count++] =
			    (struct key_query){ cell, keyset_hash(cell), run };
		else
			queries[count++] =
			    (struct key_query){ { NULL,
						    add_key(groups, batch, g,
							run_start(runs, run)) },
				    0, run };
	}
	/* g->keys moves as it grows, so pointers into it come last. */
	for (size_t i = 0, at = 0; i < count; i++)
		if (queries[i].key.data == NULL) {
			queries[i].key.data = buffer_text(&g->keys).data + at;
			queries[i].hash = keyset_hash(queries[i].key);
			at += queries[i].key.len;
		}
	return count;
}

/*
 * Looks up the runs that the memo missed, and returns their count. A key with
 * an id goes into the memo, and a key without one into g->new_keys.
 */
static size_t
search_dictionary(const struct groups *groups, struct batch *batch,
    struct group_scratch *g, const struct key_runs *runs, uint32_t *ids)
{
	const size_t count = make_queries(groups, batch, g, runs, ids);
	struct key_query *const queries = buffer_items(&g->queries);

	dictionary_search(groups->dictionary, queries, count, !groups->closed,
	    batch_array(batch, sizeof(uint32_t)));
	for (size_t i = 0; i < count; i++) {
		const uint32_t run = queries[i].tag;
		struct dictionary_entry *const entry = queries[i].entry;

		if (entry == NULL)
			continue;
		if ((ids[run] = atomic_load_explicit(
				    &entry->number, memory_order_relaxed) -
			    1) == NO_GROUP) {
			const struct new_key new_key = { entry,
				run_start(runs, run),
				run_start(runs, run + 1) };

			buffer_add_bytes(
			    &g->new_keys, &new_key, sizeof(new_key));
		} else if (!memo_is_full(g->memo))
			memo_add(g->memo,
			    cell_with_terminator(runs->cursor, runs->rows[run]),
			    ids[run]);
	}
	return count;
}

/*
 * Finds an id for each run. A full memo that misses more than half of the runs
 * is bypassed for MEMO_PAUSE maps, and then emptied.
 */
static void
find_ids(const struct groups *groups, struct batch *batch,
    struct group_scratch *g, const struct key_runs *runs, uint32_t *ids)
{
	const bool paused = g->memo_pause > 0;

	if (paused)
		memset(ids, 0xff, runs->count * sizeof(*ids));
	else if (batch->table->simd->lookup(
		     g->memo, runs->cursor, runs->rows, runs->count, ids))
		return;
	const size_t missed = search_dictionary(groups, batch, g, runs, ids);

	if (paused && --g->memo_pause == 0)
		memset(g->memo, 0, sizeof(*g->memo));
	else if (!paused && memo_is_full(g->memo) && missed > runs->count / 2)
		g->memo_pause = MEMO_PAUSE;
}

bool
groups_map(
    const struct groups *groups, struct batch *batch, struct group_scratch *g)
{
	struct key_runs runs = { .rows = batch->selected,
		.count = batch->count };

	g->ids = batch_array(batch, sizeof(*g->ids));
	g->new_keys.len = 0;
	if (groups->columns.count == 0) {
		memset(g->ids, 0, batch->count * sizeof(*g->ids));
		return true;
	}
	if (g->memo == NULL) {
		g->memo = allocate(1, sizeof(struct memo));
		g->dates =
		    allocate(groups->columns.count, sizeof(struct date *));
	}
	if (g->memo_file != batch->table->file)
		memset(g->memo, 0, sizeof(*g->memo));
	g->memo_file = batch->table->file;
	if (!read_typed_columns(groups, batch, g->dates))
		return false;
	if (is_one_name(groups))
		runs.cursor = cursor_on(batch, groups->columns.items[0].column);
	else
		runs = join_columns(groups, batch, g);
	runs = find_runs(batch, runs);
	find_ids(groups, batch, g, &runs, g->ids);
	/* Copy each run's id to its rows, backward since it is in place. */
	for (size_t run = runs.count; runs.starts != NULL && run-- > 0;) {
		const uint32_t id = g->ids[run], end = runs.starts[run + 1];

		for (uint32_t i = runs.starts[run]; i < end; i++)
			g->ids[i] = id;
	}
	return true;
}

/* The index is a hash table with linear probing. */

#include <stdlib.h>

#include "cmd/csvlookup/store.h"
#include "lib/base/error.h"
#include "lib/base/keyset.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"

#define SMALLEST_CHUNK ((size_t)256 << 10)
#define LARGEST_CHUNK ((size_t)32 << 20)
#define MAX_CHUNKS UINT16_MAX
#define MAX_ROWS ((size_t)1 << 31)

#define AT_ONCE 64 /* so many cache misses can overlap */
#define ROWS_WORTH_THREADS 100000

void
long_part_end(struct buffer *out, size_t start)
{
	if (out->len - start > UINT32_MAX)
		die("a row of the table is longer than 4G");
	const uint32_t len = (uint32_t)(out->len - start);

	buffer_room(out, sizeof(len));
	memmove(out->data + start + sizeof(len), out->data + start, len);
	memcpy(out->data + start, &len, sizeof(len));
	out->data[start - 1] = (char)LONG_PART;
	out->len += sizeof(len);
}

void
store_add(struct store *s, struct text rows, size_t count, size_t line)
{
	if (s->count + count > MAX_ROWS || s->chunk_count == MAX_CHUNKS)
		die("the table has too many rows; split it");
	if (s->chunk_used + rows.len + PADDING > s->chunk_size) {
		s->chunk_size = MAX(rows.len + PADDING,
		    MIN(4 * s->chunk_size + SMALLEST_CHUNK, LARGEST_CHUNK));
		ENLARGE(s->chunks, s->chunk_capacity, s->chunk_count + 1);
		s->chunks[s->chunk_count++] = allocate(s->chunk_size, 1);
		s->chunk_used = 0;
	}
	ENLARGE(s->spans, s->span_capacity, s->span_count + 1);
	s->spans[s->span_count++] =
	    (struct span){ s->chunk_count - 1, s->chunk_used, count, line };
	memcpy(
	    s->chunks[s->chunk_count - 1] + s->chunk_used, rows.data, rows.len);
	s->chunk_used += rows.len;
	s->count += count;
}

bool
store_walk(const struct store *s, struct walk *w, size_t end)
{
	if (w->row != NULL && ++w->index < s->spans[w->span].count) {
		w->row = stored_next(s, w->row);
		return true;
	}
	w->span += w->row != NULL;
	w->index = 0;
	w->row = w->span < end ?
	    s->chunks[s->spans[w->span].chunk] + s->spans[w->span].offset :
	    NULL;
	return w->row != NULL;
}

size_t
store_line(const struct store *s, const char *row)
{
	struct walk w = { 0 };

	while (store_walk(s, &w, s->span_count) && w.row != row)
		continue;
	return s->spans[w.span].line + w.index;
}

/*
 * A slot is 0 if it is free. Otherwise it has 16 bits of the hash, the chunk's
 * number plus one in 16 bits, and the row's offset in 32.
 */
INLINE uint64_t
slot_for(const struct store *s, const struct walk *w, uint32_t hash)
{
	const size_t chunk = s->spans[w->span].chunk;

	return (uint64_t)hash << 48 | (uint64_t)(chunk + 1) << 32 |
	    (uint64_t)(w->row - s->chunks[chunk]);
}

INLINE const char *
row_in(const struct store *s, uint64_t slot)
{
	return s->chunks[(slot >> 32 & UINT16_MAX) - 1] + (slot & UINT32_MAX);
}

INLINE size_t
home_of(const struct store *s, uint32_t hash)
{
	return (size_t)((uint64_t)hash * s->slot_count >> 32);
}

/* Moves *at on to a slot that is free or may have the key, and returns it. */
INLINE uint64_t
next_candidate(const struct store *s, size_t *at, uint32_t hash)
{
	for (;; ++*at) {
		if (unlikely(*at == s->slot_count))
			*at = 0;
		const uint64_t slot =
		    atomic_load_explicit(&s->slots[*at], memory_order_relaxed);

		if (slot == 0 || slot >> 48 == (hash & UINT16_MAX))
			return slot;
	}
}

/* Returns the row that has the key from now on. Threads may insert at once. */
INLINE const char *
insert(struct store *s, uint64_t own, uint32_t hash)
{
	for (size_t at = home_of(s, hash);;) {
		uint64_t slot = next_candidate(s, &at, hash);

		if (slot == 0) {
			if (atomic_compare_exchange_strong_explicit(
				&s->slots[at], &slot, own, memory_order_relaxed,
				memory_order_relaxed))
				return row_in(s, own);
		} else if (text_equal_padded(stored_key(row_in(s, slot)),
			       stored_key(row_in(s, own))))
			return row_in(s, slot);
		else
			at++;
	}
}

struct indexing {
	struct store *store;
	size_t parts;
	void (*visit)(const char *row, const char *first);
	atomic_bool repeats;
};

static void
index_part(void *indexing, size_t part)
{
	struct indexing *const job = indexing;
	struct store *const s = job->store;
	const size_t end = s->span_count * (part + 1) / job->parts;
	struct walk w = { s->span_count * part / job->parts };
	uint64_t slots[AT_ONCE];
	uint32_t hashes[AT_ONCE];

	for (size_t count = AT_ONCE; count == AT_ONCE;) {
		for (count = 0; count < AT_ONCE && store_walk(s, &w, end);) {
			if (stored_key(w.row).len == 0)
				continue;
			hashes[count] = keyset_hash(stored_key(w.row));
			slots[count] = slot_for(s, &w, hashes[count]);
			__builtin_prefetch(
			    &s->slots[home_of(s, hashes[count++])], 1);
		}
		for (size_t i = 0; i < count; i++) {
			const char *const row = row_in(s, slots[i]);
			const char *const first =
			    insert(s, slots[i], hashes[i]);

			if (job->visit != NULL)
				job->visit(row, first);
			else if (first != row)
				job->repeats = true;
		}
	}
}

/* The table ends up four fifths full. */
static bool
build_index(struct indexing *job)
{
	struct store *const s = job->store;

	free(s->slots);
	s->slot_count = s->count + s->count / 4 + 1;
	s->slots = allocate(s->slot_count, sizeof(*s->slots));
	in_parallel(job->parts, index_part, job);
	return !job->repeats;
}

bool
store_index_unique(struct store *s, size_t threads)
{
	return s->is_unique = build_index(&(struct indexing){ s,
		   s->count < ROWS_WORTH_THREADS ?
		       1 :
		       MIN(threads, MAX_PARALLEL_PARTS) });
}

void
store_index_in_order(
    struct store *s, void (*visit)(const char *row, const char *first))
{
	build_index(&(struct indexing){ s, 1, visit });
}

/*
 * A search misses the cache at the slot and at the row, so each is prefetched.
 */
static void
find_some(const struct store *s, const struct text *keys, size_t count,
    const char **rows)
{
	uint32_t hashes[AT_ONCE];
	size_t places[AT_ONCE];

	for (size_t i = 0; i < count; i++) {
		hashes[i] = keyset_hash(keys[i]);
		places[i] = home_of(s, hashes[i]);
		__builtin_prefetch(&s->slots[places[i]]);
	}
	for (size_t i = 0; i < count; i++) {
		const uint64_t slot = next_candidate(s, &places[i], hashes[i]);

		rows[i] = slot != 0 ? row_in(s, slot) : NULL;
		if (slot != 0) {
			__builtin_prefetch(rows[i]);
			__builtin_prefetch(rows[i] + 64);
		}
	}
	for (size_t i = 0; i < count; i++)
		while (rows[i] != NULL &&
		    !text_equal_padded(keys[i], stored_key(rows[i]))) {
			places[i]++;
			const uint64_t slot =
			    next_candidate(s, &places[i], hashes[i]);

			rows[i] = slot != 0 ? row_in(s, slot) : NULL;
		}
}

/*
 * Two tables often list their keys in the same order, so after each search the
 * rows that follow the last match are tried first.
 */
void
store_find(const struct store *s, const struct text *keys, size_t count,
    const char **rows)
{
	for (size_t at = 0; at < count;) {
		const size_t some = MIN(count - at, AT_ONCE);

		find_some(s, keys + at, some, rows + at);
		for (at += some; s->is_unique && at < count &&
		     rows[at - 1] != NULL && keys[at].len > 0;
		     at++) {
			rows[at] = stored_next(s, rows[at - 1]);
			__builtin_prefetch(rows[at] + 1024);
			if (!text_equal_padded(keys[at], stored_key(rows[at])))
				break;
		}
	}
}

/*
 * TABLE's rows in memory, with a hash index on their keys.
 *
 * A stored row is two or three short parts: its key, its cells as they will be
 * written, and any notes. The rows lie end to end in the order of the file, and
 * never move. The index is built once they are all there, so it has just the
 * size that they need, and a search takes no lock.
 */
#ifndef WEIR_CSVLOOKUP_STORE_H
#define WEIR_CSVLOOKUP_STORE_H

#include <stdatomic.h>

#include "lib/base/buffer.h"

/* A short part has its length in one byte, or else this byte and four more. */
#define LONG_PART 255

/* To build a part: call this, append the bytes, and call short_part_end. */
INLINE size_t
short_part_begin(struct buffer *out)
{
	buffer_add_byte(out, 0);
	return out->len;
}

void long_part_end(struct buffer *out, size_t start);

INLINE void
short_part_end(struct buffer *out, size_t start)
{
	if (unlikely(out->len - start >= LONG_PART))
		long_part_end(out, start);
	else
		out->data[start - 1] = (char)(out->len - start);
}

INLINE struct text
short_part_at(const char *head)
{
	if (unlikely((unsigned char)*head == LONG_PART))
		return (struct text){ head + 1 + sizeof(uint32_t),
			load32(head + 1) };
	return (struct text){ head + 1, (unsigned char)*head };
}

INLINE struct text
short_part_after(struct text part)
{
	return short_part_at(part.data + part.len);
}

/* A row's parts, which are padded. An empty key matches nothing. */
INLINE struct text
stored_key(const char *row)
{
	return short_part_at(row);
}

INLINE struct text
stored_cells(const char *row)
{
	return short_part_after(stored_key(row));
}

INLINE struct text
stored_notes(const char *row)
{
	return short_part_after(stored_cells(row));
}

/* A zeroed store is empty. */
struct store {
	bool has_notes; /* set it before the first row is added */
	size_t count;   /* of rows */
	char **chunks;
	size_t chunk_count, chunk_capacity, chunk_size, chunk_used;

	/*
	 * Rows that are adjacent in a chunk, and on adjacent lines of the file.
	 */
	struct span {
		size_t chunk, offset, count, line;
	} * spans;
	size_t span_count, span_capacity;

	_Atomic uint64_t *slots;
	size_t slot_count;
	bool is_unique; /* no two rows have one key */
};

/* Returns where the next row starts. After a chunk's last, it has no key. */
INLINE const char *
stored_next(const struct store *s, const char *row)
{
	const struct text last =
	    s->has_notes ? stored_notes(row) : stored_cells(row);

	return last.data + last.len;
}

/* Copies in `count` whole rows, which start at `line` and have a line each. */
void store_add(struct store *s, struct text rows, size_t count, size_t line);

/* Visits the rows in order. Zero it, or set `span` to start further on. */
struct walk {
	size_t span, index;
	const char *row;
};

/* Moves w->row to the next row before span `end`, or returns false. */
bool store_walk(const struct store *s, struct walk *w, size_t end);

/* Returns a row's line in the file. It is slow, and meant for a message. */
size_t store_line(const struct store *s, const char *row);

/*
 * Builds the index, on several threads, and returns true. Returns false if some
 * key repeats, and the index is then useless.
 */
bool store_index_unique(struct store *s, size_t threads);

/*
 * Builds the index in order, so that a key finds the first row that has it.
 * `visit` gets each row that has a key, and that first row.
 */
void store_index_in_order(
    struct store *s, void (*visit)(const char *row, const char *first));

/*
 * Sets rows[i] to the row with the padded keys[i], or to NULL. Any thread may
 * call it.
 */
void store_find(const struct store *s, const struct text *keys, size_t count,
    const char **rows);

#endif

/*
 * Tests cells as text, many at a time. Most cells are plain: ASCII, with no
 * space around them and no quote to unescape. A plain cell is tested in place,
 * and any other is first put in normal form.
 */

#include "lib/base/byte_vector.h"
#include "lib/base/utf8.h"
#include "query/expr/pattern.h"
#include "query/filter/kinds.h"

#define CELLS_AT_ONCE MAX_SUBJECTS

/*
 * Puts the plain cells in `cells`, and returns their count. `indexes` gets
 * their positions in `rows` from the front, and the other cells' from the back.
 */
INLINE size_t
find_plain(struct cursor cursor, const uint32_t *rows, size_t count,
    bool quoted, bool special, struct text *restrict cells,
    uint16_t *restrict indexes)
{
	size_t plain = 0;

	for (size_t i = 0; i < count; i++) {
		const struct text raw = raw_cell(cursor, rows[i]);
		const struct text cell = quoted ? unquoted(raw) : raw;

		if (likely(is_plain_ascii(cell, 0) &&
			!(special && text_has(cell, '"')))) {
			cells[plain] = cell;
			indexes[plain++] = (uint16_t)i;
		} else
			indexes[count - 1 - (i - plain)] = (uint16_t)i;
	}
	return plain;
}

/* Points the plain cells at copies in lower case. */
static void
lower_cells(struct buffer *out, struct text *cells, size_t count)
{
	size_t size = 0;

	for (size_t i = 0; i < count; i++)
		size += cells[i].len;
	char *to = buffer_array(out, size, 1);

	for (size_t i = 0; i < count; to += cells[i++].len) {
		const struct text cell = cells[i];

		for (size_t at = 0; at < cell.len; at += BYTE_VECTOR_SIZE) {
			byte_vector bytes = load_bytes(cell.data + at);

			bytes |= bytes_between(bytes, 'A', 'Z') & ('a' - 'A');
			memcpy(to + at, &bytes, sizeof(bytes));
		}
		cells[i].data = to;
	}
}

INLINE unsigned char
compare_with_value(const struct condition *c, struct text cell)
{
	if (!c->ordered)
		return text_equal(cell, c->value) ? COMPARED_EQUAL :
						    COMPARED_UNORDERED;
	return cell.len == 0 ?
	    COMPARED_UNORDERED :
	    (unsigned char)comparison_of(text_compare(cell, c->value));
}

static void
find_members(const struct keyset *members, const struct text *cells,
    size_t count, unsigned char *restrict outcomes)
{
	uint32_t hashes[CELLS_AT_ONCE];

	for (size_t i = 0; i < count; i++) {
		hashes[i] = keyset_hash(cells[i]);
		if (members->count > 0)
			__builtin_prefetch(
			    &members->slots[hashes[i] & members->mask]);
	}
	for (size_t i = 0; i < count; i++)
		outcomes[i] =
		    keyset_find(members, cells[i], hashes[i]) != NO_KEY ?
		    COMPARED_EQUAL :
		    COMPARED_UNORDERED;
}

static_assert((int)MATCH_YES == COMPARED_EQUAL &&
	(int)MATCH_NO == COMPARED_LESS &&
	(int)MATCH_UNKNOWN == COMPARED_GREATER,
    "a match is used as a comparison, in which only equality counts");

/* Gives an enum comparison for each cell. The cells must be in normal form. */
static void
match_normal_cells(const struct condition *c, struct condition_scratch *scratch,
    const struct text *cells, size_t count, bool ascii,
    unsigned char *restrict outcomes)
{
	if (c->test == TEST_MEMBER)
		find_members(&c->members, cells, count, outcomes);
	else if (c->test == TEST_TEXT)
		for (size_t i = 0; i < count; i++)
			outcomes[i] = compare_with_value(c, cells[i]);
	else if (ascii)
		match_ascii(scratch->matcher, cells, count, outcomes);
	else
		for (size_t i = 0; i < count; i++)
			outcomes[i] = (unsigned char)match_text(
			    scratch->matcher, cells[i]);
}

static bool
match_unusual_cell(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, size_t row, unsigned char *outcome)
{
	scratch->normal.len = 0;
	const struct text cell =
	    add_normal(&scratch->normal, cell_text(batch, row, c->column),
		c->test == TEST_PATTERN ? SAME_TEXT : normal_form_of(c));

	if (c->beyond_ascii && !utf8_is_valid(cell))
		return batch_fail(
		    batch, CELL_FATAL, row, c->column, NOT_UTF8_TO_MATCH);
	match_normal_cells(c, scratch, &cell, 1, false, outcome);
	return true;
}

static bool
match_some_cells(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, const uint32_t *rows, size_t count,
    unsigned char *restrict keep)
{
	const struct cursor cursor = cursor_on(batch, c->column);
	struct text cells[CELLS_AT_ONCE];
	uint16_t indexes[CELLS_AT_ONCE];
	unsigned char outcomes[CELLS_AT_ONCE];
	const size_t plain = batch->scan.quoted ?
	    find_plain(cursor, rows, count, true, batch->scan.special, cells,
		indexes) :
	    find_plain(cursor, rows, count, false, false, cells, indexes);

	if (c->ignore_case && c->test != TEST_PATTERN)
		lower_cells(&scratch->normal, cells, plain);
	match_normal_cells(c, scratch, cells, plain, true, outcomes);
	for (size_t i = count; i-- > plain;)
		if (!match_unusual_cell(
			c, batch, scratch, rows[indexes[i]], &outcomes[i]))
			return false;
	const unsigned char *const unknown = c->test == TEST_PATTERN ?
	    memchr(outcomes, MATCH_UNKNOWN, count) :
	    NULL;

	if (unknown != NULL)
		return batch_fail(batch, CELL_FATAL,
		    rows[indexes[unknown - outcomes]], c->column,
		    TOO_MANY_TRIES);
	const unsigned wanted = c->wanted;

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++)
		keep[indexes[i]] = wanted >> outcomes[i] & 1;
	return true;
}

bool
match_cells(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, const uint32_t *rows, size_t count,
    unsigned char *restrict keep)
{
	if (c->test == TEST_MISSING) {
		for (size_t i = 0; i < count; i++)
			keep[i] = cell_is_missing(batch, rows[i], c->column) ==
			    (c->wanted == IS_EQUAL);
		return true;
	}
	if (c->test == TEST_PATTERN && scratch->matcher == NULL)
		scratch->matcher = matcher_new(c->regex, c->cache_size);
	for (size_t at = 0; at < count; at += CELLS_AT_ONCE)
		if (!match_some_cells(c, batch, scratch, rows + at,
			MIN(count - at, CELLS_AT_ONCE), keep + at))
			return false;
	return true;
}

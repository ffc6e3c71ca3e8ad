/*
 * Conditions on a cell's text. A prefilter on the first byte, and a memo of
 * earlier results, spare most cells the full test in match_cells.c.
 */

#include "lib/base/memory.h"
#include "query/expr/pattern.h"
#include "query/filter/kinds.h"

/* After a memo has mostly missed, this many batches go without it. */
#define MEMO_PAUSE 64

/*
 * Most cells differ from the value in their first letter. Values beyond ASCII
 * get no prefilter, since every cell must then be checked for its encoding.
 */
static void
find_first_bytes(struct condition *c)
{
	c->has_first_bytes =
	    c->wanted == IS_EQUAL && c->value.len > 0 && !c->beyond_ascii;
	if (!c->has_first_bytes)
		return;
	const char first = c->value.data[0];

	for (size_t byte = 0; byte < sizeof(c->first_bytes); byte++)
		c->first_bytes[byte] = (char)byte == first ||
		    may_start_space((char)byte) ||
		    (c->ignore_case &&
			(byte >= 0x80 || (char)(byte ^ 0x20) == first));
}

void
compile_text(struct condition *c)
{
	struct buffer normal = { 0 };

	c->value = add_normal(&normal, c->value, normal_form_of(c));
	c->beyond_ascii = !text_is_ascii(c->value);
	find_first_bytes(c);
}

void
compile_pattern(struct condition *c)
{
	c->regex = pattern_compile(&c->value, c->ignore_case);
	c->beyond_ascii = !text_is_ascii(c->value);
}

INLINE void
keep_by_first_byte(const struct condition *c, struct batch *batch, bool quoted,
    unsigned char *restrict keep)
{
	const struct cursor cursor = cursor_on(batch, c->column);
	const uint32_t *const selected = batch->selected;
	const size_t count = batch->count;

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		const struct text raw = raw_cell(cursor, selected[i]);

		keep[i] =
		    c->first_bytes[(unsigned char)(quoted ? unquoted(raw) : raw)
				       .data[0]];
	}
	batch_keep(batch, keep);
}

/* Replaces each MEMO_MISS in `matches` with a result, and memoizes that. */
static NOINLINE bool
match_memo_misses(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, uint32_t *restrict matches)
{
	uint32_t *const rows = batch_array(batch, sizeof(*rows));
	uint32_t *const indexes = batch_array(batch, sizeof(*indexes));
	unsigned char *const keep = batch_array(batch, 1);
	struct memo *const memo = scratch->memo;
	const size_t known = memo->count;
	size_t misses = 0;

	for (size_t i = 0; i < batch->count; i++) {
		indexes[misses] = (uint32_t)i;
		misses += matches[i] == MEMO_MISS;
	}
	for (size_t i = 0; i < misses; i++)
		rows[i] = batch->selected[indexes[i]];
	if (!match_cells(c, batch, scratch, rows, misses, keep))
		return false;
	for (size_t i = 0; i < misses; i++) {
		matches[indexes[i]] = keep[i];
		if (!memo_is_full(memo))
			memo_add(memo,
			    cell_with_terminator(
				cursor_on(batch, c->column), rows[i]),
			    keep[i]);
	}
	if (memo->count == known && misses > batch->count / 2)
		scratch->memo_pause = MEMO_PAUSE;
	return true;
}

static bool
match_by_memo(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep)
{
	uint32_t *restrict const matches = batch_array(batch, sizeof(*matches));
	const size_t count = batch->count;

	if (scratch->memo == NULL)
		scratch->memo = allocate(1, sizeof(struct memo));
	if (!batch_lookup(batch, scratch->memo, c->column, matches) &&
	    !match_memo_misses(c, batch, scratch, matches))
		return false;
	/* Blocks of 16 run into the padding, but let the compiler vectorize. */
	for (size_t i = 0; i < count; i += 16)
		for (size_t j = 0; j < 16; j++)
			keep[i + j] = (unsigned char)matches[i + j];
	return true;
}

bool
apply_text(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep)
{
	if (c->has_first_bytes && batch->scan.quoted)
		keep_by_first_byte(c, batch, true, keep);
	else if (c->has_first_bytes)
		keep_by_first_byte(c, batch, false, keep);
	if (scratch->memo_pause > 0)
		scratch->memo_pause--;
	else if (c->may_memoize)
		return match_by_memo(c, batch, scratch, keep);
	return match_cells(
	    c, batch, scratch, batch->selected, batch->count, keep);
}

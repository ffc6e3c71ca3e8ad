/* Conditions on a cell's text, and two ways to pass over most of the cells. */

#include "lib/base/memory.h"
#include "query/filter/kinds.h"

/* How many batches go by before a memo that did not pay is tried again. */
#define MEMO_REST 64

/*
 * Most cells differ from the value in their first letter. Values beyond ASCII
 * get no sieve, since every cell must then be checked for its encoding.
 */
static void
make_sieve(struct condition *c)
{
	c->sifted =
	    c->wanted == ONLY_EQUAL && c->value.len > 0 && !c->beyond_ascii;
	if (!c->sifted)
		return;
	const char first = c->value.data[0];

	for (size_t byte = 0; byte < sizeof(c->sieve); byte++)
		c->sieve[byte] = (char)byte == first ||
		    may_start_space((char)byte) ||
		    (c->ignore_case &&
			(byte >= 0x80 || (char)(byte ^ 0x20) == first));
}

void
compile_text(struct condition *c)
{
	struct buffer normal = { 0 };

	c->value = add_normal(&normal, c->value, likeness_of(c));
	c->beyond_ascii = !text_is_ascii(c->value);
	make_sieve(c);
}

void
compile_pattern(struct condition *c)
{
	struct buffer guarded = { 0 }, normal = { 0 };
	const char *why;

	/* The brackets keep the pattern's outer spaces from being trimmed. */
	buffer_printf(&guarded, "(%.*s)", (int)c->value.len, c->value.data);
	add_normal(&normal, buffer_text(&guarded), SAME_TEXT);
	buffer_free(&guarded);
	c->value = (struct text){ normal.data + 1, normal.len - 2 };
	c->beyond_ascii = !text_is_ascii(c->value);
	if ((c->regex = regex_compile(c->value, c->ignore_case, &why)) == NULL)
		die_usage("cannot use the regular expression \"%s\": %s",
		    SHOW(c->value), why);
}

INLINE void
sift(const struct condition *c, struct batch *batch, bool quoted,
    unsigned char *restrict keep)
{
	const struct cursor cursor = cursor_on(batch, c->column);
	const uint32_t *const live = batch->live;
	const size_t count = batch->count;

	/* The first condition sees every row, and need not ask which. */
	if (!quoted && count == batch->rows) {
		const uint32_t *before = cursor.ends - 1;

#pragma GCC unroll 8
		for (size_t i = 0; i < count; i++, before += cursor.stride)
			keep[i] =
			    c->sieve[(unsigned char)cursor.text[*before + 1U]];
		batch_keep(batch, keep);
		return;
	}
#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		const struct text raw = raw_cell(cursor, live[i]);

		keep[i] = c->sieve[(unsigned char)(quoted ? unquoted(raw) : raw)
				       .data[0]];
	}
	batch_keep(batch, keep);
}

/* Fills in the verdicts that the memo lacked, and lets it learn them. */
static NOINLINE bool
judge_misses(const struct condition *c, struct batch *batch,
    struct tester *tester, uint32_t *restrict verdicts)
{
	uint32_t *const rows = batch_vector(batch, sizeof(*rows));
	uint32_t *const places = batch_vector(batch, sizeof(*places));
	unsigned char *const keep = batch_vector(batch, 1);
	struct memo *const memo = tester->memo;
	const size_t known = memo->count;
	size_t misses = 0;

	for (size_t i = 0; i < batch->count; i++) {
		places[misses] = (uint32_t)i;
		misses += verdicts[i] == MEMO_MISS;
	}
	for (size_t i = 0; i < misses; i++)
		rows[i] = batch->live[places[i]];
	if (!judge_text(c, batch, tester, rows, misses, keep))
		return false;
	for (size_t i = 0; i < misses; i++) {
		verdicts[places[i]] = keep[i];
		if (!memo_is_full(memo))
			memo_add(memo,
			    ended_cell(cursor_on(batch, c->column), rows[i]),
			    keep[i]);
	}
	if (memo->count == known && misses > batch->count / 2)
		tester->memo_rest = MEMO_REST;
	return true;
}

static bool
recall(const struct condition *c, struct batch *batch, struct tester *tester,
    unsigned char *restrict keep)
{
	uint32_t *restrict const verdicts =
	    batch_vector(batch, sizeof(*verdicts));
	const size_t count = batch->count;

	if (tester->memo == NULL)
		tester->memo = allocate(1, sizeof(struct memo));
	if (!batch_recall(batch, tester->memo, c->column, verdicts) &&
	    !judge_misses(c, batch, tester, verdicts))
		return false;
	/* Sixteen at a time, into the padding, to make it vector code. */
	for (size_t i = 0; i < count; i += 16)
		for (size_t j = 0; j < 16; j++)
			keep[i + j] = (unsigned char)verdicts[i + j];
	return true;
}

bool
apply_text(const struct condition *c, struct batch *batch,
    struct tester *tester, unsigned char *restrict keep)
{
	if (c->sifted && batch->scan.quoted)
		sift(c, batch, true, keep);
	else if (c->sifted)
		sift(c, batch, false, keep);
	if (tester->memo_rest > 0)
		tester->memo_rest--;
	else if (c->may_memoize)
		return recall(c, batch, tester, keep);
	return judge_text(c, batch, tester, batch->live, batch->count, keep);
}

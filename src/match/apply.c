#include "base/memory.h"
#include "base/utf8.h"
#include "cell/convention.h"
#include "match/condition.h"
#include "value/date_parse.h"

/* Beside the outcomes: the batch has trouble. */
#define GAVE_UP (UNLIKE + 1)

static enum strictness
strictness_of(const struct condition *c)
{
	return c->ordered ? STRICT : LENIENT;
}

INLINE unsigned
outcome_of_order(int order)
{
	return (unsigned)(order + EQUAL);
}

INLINE unsigned
date_outcome(const struct condition *c, struct date date)
{
	const int128 at = date_nanos(date, c->by_clock);

	return date.grain == GRAIN_MISSING ?
	    UNLIKE :
	    (unsigned)((at >= c->start) + (at >= c->end));
}

/* For a cell that is no date, but is compared with one. */
static bool
refuse_serial(struct batch *batch, size_t row, size_t column)
{
	return !looks_like_serial(cell_text(batch, row, column)) ||
	    cell_is_missing(batch, row, column) ||
	    batch_trouble(batch, TROUBLE_DATE, row, column, NULL);
}

static NOINLINE bool
apply_date(const struct condition *c, struct batch *batch,
    unsigned char *restrict keep)
{
	const struct date *const dates =
	    read_dates(batch, c->column, strictness_of(c));
	const size_t count = batch->count;
	const unsigned wanted = c->wanted;

	if (dates == NULL)
		return false;
	for (size_t i = 0; i < count; i++)
		keep[i] = wanted >> date_outcome(c, dates[i]) & 1;
	for (size_t i = 0; !c->ordered && i < count; i++)
		if (dates[i].grain == GRAIN_MISSING &&
		    !refuse_serial(batch, batch->live[i], c->column))
			return false;
	return true;
}

/* For a cell too long or too fine for the ranges, or one that may be a date. */
static unsigned
odd_number_outcome(const struct condition *c, struct batch *batch, size_t row,
    struct number number)
{
	struct date date;

	if (number.kind != NUMBER_MISSING) {
		const struct numeral numeral =
		    spelling_of(batch, row, c->column);

		return outcome_of_order(numeral_compare(&numeral, &c->numeral));
	}
	return read_date(batch, row, c->column, strictness_of(c), &date) ?
	    date_outcome(c, date) :
	    GAVE_UP;
}

static NOINLINE bool
apply_number(const struct condition *c, struct batch *batch,
    unsigned char *restrict keep)
{
	const struct number *const numbers = read_numbers(
	    batch, c->column, c->dated ? LENIENT : strictness_of(c));
	const size_t count = batch->count;
	uint32_t scales = 0, kinds = 0;

	if (numbers == NULL)
		return false;
#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		const struct range range = c->ranges[numbers[i].kind &
		    NUMBER_EXACT][(unsigned)numbers[i].scale % RANGE_SCALES];

		keep[i] =
		    (uint64_t)numbers[i].digits - range.first < range.count;
		scales |= (uint32_t)numbers[i].scale;
		kinds |= numbers[i].kind;
	}
	if (scales < RANGE_SCALES && kinds < NUMBER_REAL && !c->dated)
		return true;
	for (size_t i = 0; i < count; i++) {
		if (numbers[i].kind == NUMBER_EXACT &&
		    (unsigned)numbers[i].scale < RANGE_SCALES)
			continue;
		const unsigned outcome =
		    numbers[i].kind == NUMBER_MISSING && !c->dated ?
		    UNLIKE :
		    odd_number_outcome(c, batch, batch->live[i], numbers[i]);

		if (outcome == GAVE_UP)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}

static struct text
add_cell(const struct condition *c, struct batch *batch, size_t row,
    size_t column, struct buffer *out)
{
	return add_normal(out, cell_text(batch, row, column),
	    c->ignore_case && c->test != TEST_PATTERN ? SAME_LETTERS :
							SAME_TEXT);
}

static NOINLINE unsigned
text_outcome(const struct condition *c, struct batch *batch, size_t row,
    struct tester *tester)
{
	tester->normal.len = 0;
	const struct text cell =
	    add_cell(c, batch, row, c->column, &tester->normal);

	if (c->beyond_ascii && !utf8_is_valid(cell)) {
		batch_trouble(batch, TROUBLE_ERROR, row, c->column,
		    "is not UTF-8, so it cannot be matched; name the encoding with --encoding");
		return GAVE_UP;
	}
	switch (c->test) {
	case TEST_MISSING:
		return cell_is_missing(batch, row, c->column) ? EQUAL : UNLIKE;
	case TEST_PATTERN:
		if (tester->pattern == NULL)
			tester->pattern =
			    pattern_compile(c->value, c->ignore_case);
		return pattern_matches(tester->pattern, cell) ? EQUAL : UNLIKE;
	case TEST_MEMBER:
		return keyset_find(&c->members, cell, keyset_hash(cell)) !=
			NO_KEY ?
		    EQUAL :
		    UNLIKE;
	default:
		return c->ordered && cell.len == 0 ?
		    UNLIKE :
		    outcome_of_order(text_compare(cell, c->value));
	}
}

static bool
apply_text(const struct condition *c, struct batch *batch,
    struct tester *tester, unsigned char *restrict keep)
{
	uint32_t *restrict const verdicts =
	    batch_vector(batch, sizeof(*verdicts));
	const size_t count = batch->count;

	if (tester->memo == NULL)
		tester->memo = allocate(1, sizeof(struct memo));
	const bool all_known =
	    batch_recall(batch, tester->memo, c->column, verdicts);

	for (size_t i = 0; !all_known && i < count; i++) {
		if (verdicts[i] != MEMO_MISS)
			continue;
		const unsigned outcome =
		    text_outcome(c, batch, batch->live[i], tester);

		if (outcome == GAVE_UP)
			return false;
		verdicts[i] = c->wanted >> outcome & 1;
		if (!memo_is_full(tester->memo))
			memo_add(tester->memo,
			    ended_cell(
				cursor_on(batch, c->column), batch->live[i]),
			    verdicts[i]);
	}
	/* Sixteen at a time, into the padding, so that it becomes vector code.
	 */
	for (size_t i = 0; i < count; i += 16)
		for (size_t j = 0; j < 16; j++)
			keep[i + j] = (unsigned char)verdicts[i + j];
	return true;
}

static unsigned
compare_as_numbers(const struct condition *c, struct batch *batch, size_t row)
{
	struct number a, b;

	if (!read_number(batch, row, c->column, LENIENT, &a) ||
	    !read_number(batch, row, c->other, LENIENT, &b))
		return GAVE_UP;
	if (a.kind == NUMBER_MISSING || b.kind == NUMBER_MISSING)
		return UNLIKE;
	if (a.kind == NUMBER_EXACT && b.kind == NUMBER_EXACT)
		return outcome_of_order(number_compare(a, b));
	const struct numeral x = spelling_of(batch, row, c->column);
	const struct numeral y = spelling_of(batch, row, c->other);

	return outcome_of_order(numeral_compare(&x, &y));
}

static unsigned
compare_as_dates(const struct condition *c, struct batch *batch, size_t row)
{
	struct date a, b;

	if (!read_date(batch, row, c->column, LENIENT, &a) ||
	    !read_date(batch, row, c->other, LENIENT, &b))
		return GAVE_UP;
	if (a.grain != GRAIN_MISSING && b.grain != GRAIN_MISSING)
		return outcome_of_order(date_compare(a, b));
	return a.grain == b.grain ||
		refuse_serial(batch, row,
		    a.grain == GRAIN_MISSING ? c->column : c->other) ?
	    UNLIKE :
	    GAVE_UP;
}

static unsigned
column_outcome(const struct condition *c, struct batch *batch, size_t row,
    struct buffer *normal)
{
	unsigned outcome = UNLIKE;
	struct date date;

	if (!c->literal) {
		/* An ISO date is no number, and finding that out the long way
		 * is slow. */
		if (!date_parse_simple(cell_text(batch, row, c->column), &date))
			outcome = compare_as_numbers(c, batch, row);
		if (outcome == UNLIKE)
			outcome = compare_as_dates(c, batch, row);
	}
	if (outcome != UNLIKE ||
	    (c->ordered &&
		(cell_is_missing(batch, row, c->column) ||
		    cell_is_missing(batch, row, c->other))))
		return outcome;
	normal->len = 0;
	const size_t len = add_cell(c, batch, row, c->column, normal).len;
	const struct text other = add_cell(c, batch, row, c->other, normal);

	return outcome_of_order(
	    text_compare(text_head(buffer_text(normal), len), other));
}

static bool
apply_columns(const struct condition *c, struct batch *batch,
    struct tester *tester, unsigned char *restrict keep)
{

	for (size_t i = 0; i < batch->count; i++) {
		const unsigned outcome =
		    column_outcome(c, batch, batch->live[i], &tester->normal);

		if (outcome == GAVE_UP)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}

INLINE void
sift(const struct condition *c, struct batch *batch, bool quoted,
    unsigned char *restrict keep)
{
	const struct cursor cursor = cursor_on(batch, c->column);
	const uint32_t *const live = batch->live;
	const size_t count = batch->count;

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		const struct text raw = raw_cell(cursor, live[i]);

		keep[i] = c->sieve[(unsigned char)(quoted ? unquoted(raw) : raw)
				       .data[0]];
	}
	batch_keep(batch, keep);
}

bool
condition_apply(
    const struct condition *c, struct batch *batch, struct tester *tester)
{
	unsigned char *const keep = batch_vector(batch, 1);
	bool applied;

	if (c->sifted && batch->scan.quoted)
		sift(c, batch, true, keep);
	else if (c->sifted)
		sift(c, batch, false, keep);
	if (c->test == TEST_NUMBER)
		applied = apply_number(c, batch, keep);
	else if (c->test == TEST_DATE)
		applied = apply_date(c, batch, keep);
	else if (c->test == TEST_COLUMN)
		applied = apply_columns(c, batch, tester, keep);
	else
		applied = apply_text(c, batch, tester, keep);
	if (applied)
		batch_keep(batch, keep);
	return applied;
}

bool
condition_survey(const struct condition *c, struct batch *batch)
{
	if (c->test == TEST_COLUMN && !c->literal)
		return survey(batch, c->column, TYPE_NUMBER) &&
		    survey(batch, c->other, TYPE_NUMBER) &&
		    survey(batch, c->column, TYPE_DATE) &&
		    survey(batch, c->other, TYPE_DATE);
	return (c->test != TEST_NUMBER ||
		   survey(batch, c->column, TYPE_NUMBER)) &&
	    (!c->dated || survey(batch, c->column, TYPE_DATE));
}

#include "base/memory.h"
#include "base/utf8.h"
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

static bool
apply_date(const struct condition *c, struct batch *batch)
{
	const struct date *const dates =
	    read_dates(batch, c->column, strictness_of(c));
	uint32_t *const live = batch->live;
	const size_t count = batch->count;
	const unsigned wanted = c->wanted;
	size_t kept = 0;

	if (dates == NULL)
		return false;
	for (size_t i = 0; i < count; i++) {
		live[kept] = live[i];
		kept += wanted >> date_outcome(c, dates[i]) & 1;
	}
	batch->count = kept;
	return true;
}

/* A cell too long or too fine for the bounds, or one that may be a date. */
static NOINLINE unsigned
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

static bool
apply_number(const struct condition *c, struct batch *batch)
{
	const struct number *const numbers = read_numbers(
	    batch, c->column, c->dated ? LENIENT : strictness_of(c));
	uint32_t *const live = batch->live;
	const size_t count = batch->count;
	const unsigned wanted = c->wanted;
	const unsigned odd_kinds =
	    1U << NUMBER_REAL | (unsigned)c->dated << NUMBER_MISSING;
	size_t kept = 0;

	if (numbers == NULL)
		return false;
	for (size_t i = 0; i < count; i++) {
		const struct number number = numbers[i];
		const unsigned scale = (unsigned)number.scale;
		unsigned outcome;

		if (likely(scale <= EXACT_DIGITS &&
			(odd_kinds >> number.kind & 1) == 0))
			outcome =
			    (unsigned)((number.digits >= c->ceilings[scale]) +
				(number.digits > c->floors[scale])) |
			    (UNLIKE & (number.kind - 1U));
		else if ((outcome = odd_number_outcome(
			      c, batch, live[i], number)) == GAVE_UP)
			return false;
		live[kept] = live[i];
		kept += wanted >> outcome & 1;
	}
	batch->count = kept;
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
apply_text(
    const struct condition *c, struct batch *batch, struct tester *tester)
{
	const struct cursor cursor = cursor_on(batch, c->column);
	uint32_t *const live = batch->live;
	const size_t count = batch->count;
	const unsigned wanted = c->wanted;
	size_t kept = 0;

	if (tester->memo == NULL)
		tester->memo = allocate(1, sizeof(struct memo));
	struct memo *const memo = tester->memo;

	for (size_t i = 0; i < count; i++) {
		const uint32_t row = live[i];
		unsigned outcome = memo_find(memo, raw_cell(cursor, row));

		if (unlikely(outcome == MEMO_MISS)) {
			if ((outcome = text_outcome(c, batch, row, tester)) ==
			    GAVE_UP)
				return false;
			memo_add(memo, raw_cell(cursor, row), outcome);
		}
		live[kept] = row;
		kept += wanted >> outcome & 1;
	}
	batch->count = kept;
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
	return a.grain == GRAIN_MISSING || b.grain == GRAIN_MISSING ?
	    UNLIKE :
	    outcome_of_order(date_compare(a, b));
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
apply_columns(
    const struct condition *c, struct batch *batch, struct tester *tester)
{
	size_t kept = 0;

	for (size_t i = 0; i < batch->count; i++) {
		const unsigned outcome =
		    column_outcome(c, batch, batch->live[i], &tester->normal);

		if (outcome == GAVE_UP)
			return false;
		batch->live[kept] = batch->live[i];
		kept += c->wanted >> outcome & 1;
	}
	batch->count = kept;
	return true;
}

bool
condition_apply(
    const struct condition *c, struct batch *batch, struct tester *tester)
{
	switch (c->test) {
	case TEST_NUMBER:
		return apply_number(c, batch);
	case TEST_DATE:
		return apply_date(c, batch);
	case TEST_COLUMN:
		return apply_columns(c, batch, tester);
	default:
		return apply_text(c, batch, tester);
	}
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

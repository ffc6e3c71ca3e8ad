/* Conditions whose value is a number. */

#include "match/kinds.h"

/* Lesser, equal and greater digits lie in a ring, so any two of them touch. */
static struct range
passing_digits(const struct condition *c, int scale)
{
	int128 floor;
	const bool exact = numeral_floor(&c->numeral, scale, &floor);
	const int64_t greater =
	    (int64_t)MAX(-EXACT_LIMIT, MIN(floor, EXACT_LIMIT)) + 1;
	const uint64_t starts[] = { UINT64_C(1) << 63,
		(uint64_t)(greater - exact), (uint64_t)greater };
	struct range range = { 0, 0 };

	for (size_t i = 0; i < LENGTH(starts); i++)
		if (c->wanted >> i & 1) {
			if ((c->wanted >> (i + 2) % 3 & 1) == 0)
				range.first = starts[i];
			range.count += starts[(i + 1) % 3] - starts[i];
		}
	/* Only a value that no digits equal can let all of them pass. */
	if (range.count == 0 && c->wanted >> LESS & 1)
		return (struct range){ starts[LESS], UINT64_MAX };
	return range;
}

bool
compile_number(struct condition *c)
{
	if (!numeral_parse_plain(c->value, &c->numeral) ||
	    (!c->ordered && has_leading_zero(c->value)))
		return false;
	for (int scale = 0; scale < RANGE_SCALES; scale++)
		c->ranges[NUMBER_EXACT][scale] = passing_digits(c, scale);
	c->ranges[NUMBER_MISSING][0].count = c->wanted >> UNLIKE & 1;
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

bool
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

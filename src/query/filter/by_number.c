/*
 * Conditions whose value is a number. The value is compiled to a range of
 * digits for each scale, so that testing a cell takes one unsigned comparison.
 */

#include "lib/base/memory.h"
#include "lib/date/date_parse.h"
#include "query/filter/kinds.h"

/*
 * Returns the digits that pass at this scale. Modulo 2^64, the lesser, equal
 * and greater digits are three arcs of a circle, so any two make one range.
 */
static struct digit_range
passing_digits(const struct condition *c, int scale)
{
	int128 floor;
	const bool exact = numeral_floor(&c->numeral, scale, &floor);
	const int64_t greater =
	    (int64_t)MAX(-EXACT_LIMIT, MIN(floor, EXACT_LIMIT)) + 1;
	const uint64_t starts[] = { UINT64_C(1) << 63,
		(uint64_t)(greater - exact), (uint64_t)greater };
	struct digit_range range = { 0, 0 };

	for (size_t i = 0; i < LENGTH(starts); i++)
		if (c->wanted >> i & 1) {
			if ((c->wanted >> (i + 2) % 3 & 1) == 0)
				range.first = starts[i];
			range.count += starts[(i + 1) % 3] - starts[i];
		}
	/* If no digits equal the value, all may pass, and the count wraps. */
	if (range.count == 0 && c->wanted >> COMPARED_LESS & 1)
		return (
		    struct digit_range){ starts[COMPARED_LESS], UINT64_MAX };
	return range;
}

bool
compile_number(struct condition *c)
{
	if (!numeral_parse_plain(c->value, &c->numeral) ||
	    (!c->ordered && is_code(c->value)))
		return false;
	for (int scale = 0; scale < RANGE_SCALES; scale++)
		c->ranges[NUMBER_EXACT][scale] = passing_digits(c, scale);
	c->ranges[NUMBER_MISSING][0].count =
	    c->wanted >> COMPARED_UNORDERED & 1;
	return true;
}

/* Compares a numeric cell with the value exactly, however long either is. */
static unsigned
compare_spelling(const struct condition *c, struct batch *batch, size_t row)
{
	const struct numeral numeral = spelling_of(batch, row, c->column);

	return comparison_of(numeral_compare(&numeral, &c->numeral));
}

/* A date's year is the same whether its day or its month comes first. */
static bool
parse_for_year(struct text cell, struct date *date)
{
	bool order_matters;

	return date_parse(cell, false, date, &order_matters) ||
	    date_parse(cell, true, date, &order_matters);
}

/* Rules out most text: equal numbers share their first non-zero digit. */
static bool
may_equal(const struct numeral *numeral, struct text cell)
{
	for (size_t i = 0; numeral->count > 0 && i < cell.len; i++)
		if (is_digit(cell.data[i]) && cell.data[i] != '0')
			return cell.data[i] == numeral->digits.data[0];
	return numeral->count == 0;
}

/* Compares a cell that has none of the usual spellings of a number. */
static unsigned
compare_other_cell(const struct condition *c, struct batch *batch, size_t row)
{
	const struct text cell = cell_text(batch, row, c->column);
	struct number number;
	struct date date;

	if (is_missing(cell, &batch->table->options->missing))
		return COMPARED_UNORDERED;
	if (c->is_year && parse_for_year(cell, &date))
		return compare_with_date(c, date);
	const bool numeral = (c->ordered || may_equal(&c->numeral, cell)) &&
	    is_any_numeral(cell);

	if (!numeral && c->dated && !c->is_year)
		return read_date(
			   batch, row, c->column, strictness_of(c), &date) ?
		    compare_with_date(c, date) :
		    COMPARED_CELL_ERROR;
	if (!numeral && !c->ordered)
		return COMPARED_UNORDERED;
	return read_number(batch, row, c->column, STRICT, &number) ?
	    compare_spelling(c, batch, row) :
	    COMPARED_CELL_ERROR;
}

/* Remembers cells that are not numbers: they recur, and are slow to reject. */
static unsigned
compare_by_memo(const struct condition *c, struct batch *batch,
    struct memo *memo, size_t row)
{
	const struct text key =
	    cell_with_terminator(cursor_on(batch, c->column), row);
	unsigned outcome = memo != NULL ? memo_find(memo, key) : MEMO_MISS;
	struct number number;

	if (outcome != MEMO_MISS)
		return outcome;
	if (!read_number(batch, row, c->column, LENIENT, &number))
		return COMPARED_CELL_ERROR;
	if (number.kind != NUMBER_MISSING)
		return compare_spelling(c, batch, row);
	outcome = compare_other_cell(c, batch, row);
	if (outcome != COMPARED_CELL_ERROR && memo != NULL &&
	    !memo_is_full(memo))
		memo_add(memo, key, outcome);
	return outcome;
}

static bool
apply_by_cell(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep)
{
	const bool fast = c->dated && can_parse_fast(batch->table);

	if (scratch->memo == NULL && c->may_memoize)
		scratch->memo = allocate(1, sizeof(struct memo));
	for (size_t i = 0; i < batch->count; i++) {
		const size_t row = batch->selected[i];
		struct date date;
		const unsigned outcome = fast &&
			date_parse_simple(
			    cell_text(batch, row, c->column), &date) ?
		    compare_with_date(c, date) :
		    compare_by_memo(c, batch, scratch->memo, row);

		if (outcome == COMPARED_CELL_ERROR)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}

/*
 * The first loop tests every cell by its range. The second corrects the cells
 * that have no range: doubles, unusual scales and, if `mixed`, the missing
 * numbers, which may then be dates or text.
 */
static bool
apply_to_numbers(const struct condition *c, struct batch *batch,
    const struct number *numbers, bool mixed, unsigned char *restrict keep)
{
	const size_t count = batch->count;
	uint32_t scales = 0, kinds = 0;

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		const struct digit_range range = c->ranges[numbers[i].kind &
		    NUMBER_EXACT][(unsigned)numbers[i].scale % RANGE_SCALES];

		keep[i] =
		    (uint64_t)numbers[i].digits - range.first < range.count;
		scales |= (uint32_t)numbers[i].scale;
		kinds |= numbers[i].kind;
	}
	if (scales < RANGE_SCALES && kinds < NUMBER_REAL && !mixed)
		return true;
	for (size_t i = 0; i < count; i++) {
		unsigned outcome = COMPARED_UNORDERED;

		if (numbers[i].kind == NUMBER_EXACT &&
		    (unsigned)numbers[i].scale < RANGE_SCALES)
			continue;
		if (numbers[i].kind != NUMBER_MISSING)
			outcome =
			    compare_spelling(c, batch, batch->selected[i]);
		else if (mixed)
			outcome =
			    compare_other_cell(c, batch, batch->selected[i]);
		if (outcome == COMPARED_CELL_ERROR)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}

/*
 * If some cell is not a number, that cell decides how to go on. If it is in the
 * first row or is a date, numbers are probably rare, so cells are taken singly.
 */
bool
apply_number(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep)
{
	const struct number *numbers = read_numbers(batch, c->column, STRICT);

	if (numbers != NULL)
		return apply_to_numbers(c, batch, numbers, false, keep);
	if (c->ordered && !c->dated)
		return false;
	if (batch->error.row == batch->selected[0] ||
	    is_any_date(cell_text(batch, batch->error.row, c->column)))
		return apply_by_cell(c, batch, scratch, keep);
	numbers = read_numbers(batch, c->column, LENIENT);
	return numbers != NULL &&
	    apply_to_numbers(c, batch, numbers, true, keep);
}

#include <math.h>

#include "cell/values.h"
#include "match/expression.h"
#include "value/date_parse.h"

#define MOST_ROUNDED_PLACES 400
#define MOST_VECTORS 16 /* later steps read by the cell, to bound memory */

static const struct operand missing = { .type = TYPE_UNKNOWN };

bool
expression_read(const struct expression *expression, struct batch *batch,
    const struct number **vectors)
{
	for (size_t i = 0; i < expression->count; i++) {
		const struct instruction *const step = &expression->steps[i];

		vectors[i] = NULL;
		if (step->opcode != OP_COLUMN || i >= MOST_VECTORS ||
		    is_date(cell_text(batch, batch->live[0], step->index)))
			continue;
		if ((vectors[i] = read_numbers(batch, step->index, LENIENT)) ==
		    NULL)
			return false;
	}
	return true;
}

/* A cell that no vector has as a number. */
static NOINLINE bool
load_cell(struct batch *batch, size_t row, struct operand *to)
{
	const struct text cell = cell_text(batch, row, to->column);
	struct number number = { .kind = NUMBER_MISSING };
	struct date date;

	to->type = TYPE_UNKNOWN;
	if (cell.len == 0)
		return true;
	if (!date_parse_simple(cell, &date) &&
	    !read_number(batch, row, to->column, LENIENT, &number))
		return false;
	if (number.kind != NUMBER_MISSING) {
		to->type = TYPE_NUMBER;
		to->amount = amount_of(number);
		return true;
	}
	if (!read_date(batch, row, to->column, LENIENT, &date))
		return false;
	if (date.grain == GRAIN_MISSING)
		return cell_is_missing(batch, row, to->column) ||
		    batch_trouble(batch, TROUBLE_BAD_ROW, row, to->column,
			NEITHER_NUMBER_NOR_DATE);
	to->type = TYPE_DATE;
	to->amount =
	    amount_exact((int128)date.seconds * SECOND_NANOS + date.nanos, 9);
	return true;
}

static struct amount
days_between(struct amount later, struct amount earlier)
{
	const int128 nanos = later.digits - earlier.digits;
	const int64_t day = (int64_t)DAY_SECONDS * SECOND_NANOS;

	if (nanos % day == 0)
		return amount_exact(nanos / day, 0);
	return amount_real(
	    amount_divide(amount_exact(nanos, 0), amount_exact(day, 0)));
}

static struct amount
round_to(struct amount value, struct amount places)
{
	const double whole = amount_to_double(amount_round(places, 0));

	return amount_round(value,
	    (int)MAX(-MOST_ROUNDED_PLACES, MIN(whole, MOST_ROUNDED_PLACES)));
}

/* Works in place on `a`; false where there is no answer, as for x/0. */
INLINE bool
calculate(enum opcode opcode, struct amount *a, const struct amount *b)
{
	switch (opcode) {
	case OP_NEGATE:
		*a = amount_negate(*a);
		return true;
	case OP_ABS:
		*a = amount_abs(*a);
		return true;
	case OP_SQRT:
		if (amount_sign(*a) < 0)
			return false;
		*a = amount_real(sqrt(amount_to_double(*a)));
		return true;
	case OP_LOG:
		if (amount_sign(*a) <= 0)
			return false;
		*a = amount_real(log(amount_to_double(*a)));
		return true;
	case OP_ADD:
		*a = amount_add(*a, *b);
		return true;
	case OP_SUBTRACT:
		*a = amount_subtract(*a, *b);
		return true;
	case OP_MULTIPLY:
		amount_scale(a, b);
		return true;
	case OP_DIVIDE:
		if (amount_sign(*b) == 0)
			return false;
		*a = amount_real(amount_divide(*a, *b));
		return true;
	case OP_ROUND:
		*a = round_to(*a, *b);
		return true;
	default:
		if ((amount_compare(*b, *a) < 0) == (opcode == OP_MIN))
			*a = *b;
		return true;
	}
}

static bool
refuse_date(struct batch *batch, size_t row, const struct operand *date)
{
	return batch_trouble(batch, TROUBLE_ERROR, row, date->column,
	    "is a date, and all that a date can do is have another taken from it");
}

/* For one operand, `b` is `a`. */
INLINE bool
operate(enum opcode opcode, struct operand *a, const struct operand *b,
    struct batch *batch, size_t row)
{
	if (a->type == TYPE_UNKNOWN || b->type == TYPE_UNKNOWN)
		*a = missing;
	else if (a->type == TYPE_NUMBER && b->type == TYPE_NUMBER) {
		if (!calculate(opcode, &a->amount, &b->amount))
			*a = missing;
	} else if (opcode == OP_SUBTRACT && a->type == b->type) {
		a->amount = days_between(a->amount, b->amount);
		a->type = TYPE_NUMBER;
	} else
		return refuse_date(batch, row, a->type == TYPE_DATE ? a : b);
	return !a->amount.inexact || isfinite(a->amount.real) ||
	    batch_trouble(batch, TROUBLE_BAD_ROW, row, a->column,
		"is in a row whose result passes 1e308; mend the row, or use --skip-bad");
}

bool
expression_evaluate(const struct expression *expression, struct batch *batch,
    size_t index, const struct number *const *vectors,
    const struct operand *results, struct operand *stack)
{
	const size_t row = batch->live[index];
	struct operand *above = stack;

	for (size_t i = 0; i < expression->count; i++) {
		const struct instruction *const step = &expression->steps[i];

		if (step->opcode == OP_COLUMN) {
			above->column = step->index;
			above->type = TYPE_NUMBER;
			if (vectors[i] != NULL &&
			    vectors[i][index].kind != NUMBER_MISSING)
				amount_set(&above->amount, vectors[i][index]);
			else if (!load_cell(batch, row, above))
				return false;
			above++;
		} else if (step->opcode == OP_CONSTANT)
			*above++ = (struct operand){ amount_of(step->constant),
				TYPE_NUMBER, 0 };
		else if (step->opcode == OP_RESULT)
			*above++ = results[step->index];
		else {
			const struct operand *const last = above - 1;

			above -= step->opcode >= OP_ADD;
			if (!operate(step->opcode, above - 1, last, batch, row))
				return false;
		}
	}
	return stack->type != TYPE_DATE || refuse_date(batch, row, stack);
}

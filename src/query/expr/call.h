/*
 * A call is one node being evaluated over the rows of a frame. A function's
 * code receives the call, and uses these helpers to read arguments and to fail.
 */
#ifndef WEIR_EXPR_CALL_H
#define WEIR_EXPR_CALL_H

#include <float.h>
#include <math.h>

#include "query/expr/frame.h"

struct call {
	struct frame *frame;
	const struct node *node;
	const struct vector *arguments[MAX_ARGUMENTS];
	size_t argument_count; /* not counting a setting */
	struct vector *out;

	/* The rows to compute. An across-row function gets 0 to count - 1. */
	const uint32_t *rows;
	size_t count;
	size_t row; /* the row that a failure is reported for */
};

/*
 * Each records a failure of call->row, unless an earlier row has failed, and
 * returns NO_VALUE. The message follows the formula's name: "has ...; remedy".
 * call_fail is for a bad row, which --skip-bad can skip in the map. call_refuse
 * is for an expression that is wrong for the table, and always ends the tool.
 */
#define call_fail(call, ...) call_report(call, true, __VA_ARGS__)
#define call_refuse(call, ...) call_report(call, false, __VA_ARGS__)
struct value call_report(
    struct call *call, bool skippable, const char *format, ...) PRINTF(3, 4);

/*
 * Sets call->row, and fetches an argument as its parameter type. Returns false
 * if the value is missing or the row fails.
 */
bool call_argument(
    struct call *call, size_t row, size_t argument, struct value *value);

/* Converts a value that does not suit `parameter`. Failure gives NO_VALUE. */
struct value call_convert(struct call *call, const struct value *value,
    enum parameter_type parameter);

/* Computes one item of call->out with the function's `each`. */
void call_each(struct call *call, size_t row);

/* Whether the item is missing, or is a text such as NA. */
bool is_absent(
    const struct frame *frame, const struct vector *vector, size_t row);

/* As whole_within, but also fails the row. `what` is, say, "a month". */
bool call_whole(struct call *call, struct wide_decimal number, int64_t min,
    int64_t max, const char *what, int64_t *whole);

/* Prints a value into frame->text, which the next use overwrites. */
struct text call_spell(struct call *call, const struct value *value);

/*
 * Returns an across-row node's states, which have `size` bytes each and start
 * as zeros. Row i's state is at index call->frame->groups[i].
 */
void *call_states(
    const struct call *call, const struct node *node, size_t size);

/* Fails a row whose result is too large for a double. */
void call_overflow(struct call *call, size_t row);

INLINE void
call_put_wide(struct call *call, size_t row, struct wide_decimal wide)
{
	/*
	 * An exact number has at most 39 digits, so only its scale can be too
	 * large.
	 */
	if ((wide.inexact || unlikely(wide.scale < 39 - DBL_MAX_10_EXP)) &&
	    unlikely(!isfinite(wide_to_double(wide))))
		call_overflow(call, row);
	else
		vector_put_wide(call->out, row, wide);
}

/* A faster call_argument, for a parameter that takes only numbers. */
INLINE bool
call_wide(
    struct call *call, size_t row, size_t argument, struct wide_decimal *wide)
{
	const struct number number = call->arguments[argument]->numbers[row];
	struct value value;

	if (likely(is_unboxed(number)))
		*wide = wide_of(number);
	else if (number.kind != NUMBER_MISSING &&
	    call_argument(call, row, argument, &value))
		*wide = wide_copy(value.number);
	else
		return false;
	return true;
}

#endif

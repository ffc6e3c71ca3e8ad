/* What a function's code is given, and what it may ask for. */
#ifndef WEIR_EXPR_CALL_H
#define WEIR_EXPR_CALL_H

#include <math.h>

#include "query/expr/frame.h"

struct call {
	struct frame *frame;
	const struct node *node;
	const struct vector *arguments[MAX_ARGUMENTS];
	size_t argument_count; /* less any setting */
	struct vector *out;

	const uint32_t *rows; /* all of them, for an across-row function */
	size_t count;
	size_t row; /* the one that is at fault, if any is */
};

/*
 * Both go on from the result's name, and return a missing value. The first is
 * for a bad row, and the second for an expression that is wrong for the table.
 */
#define call_fail(call, ...) call_report(call, true, __VA_ARGS__)
#define call_refuse(call, ...) call_report(call, false, __VA_ARGS__)
struct value call_report(struct call *, bool skippable, const char *, ...)
    PRINTF(3, 4);

/* A row's argument, as its role has it; false if it is missing or fails. */
bool call_argument(struct call *, size_t row, size_t argument, struct value *);

/* For a value that does not suit the role. It is missing if that fails. */
struct value call_convert(
    struct call *, const struct value *, enum parameter_type);

/* Applies the function's `each` to a row. */
void call_each(struct call *, size_t row);

/* Whether it is missing, or is text that says so. */
bool is_absent(const struct frame *, const struct vector *, size_t row);

/* False, and a failure, unless the number is whole and within the bounds. */
bool call_whole(struct call *, struct wide_decimal, int64_t min, int64_t max,
    const char *what, int64_t *);

/* A value as it would be written, for a message, until the next call. */
struct text call_spell(struct call *, const struct value *);

/* The node's states, by group. New ones are zero. */
void *call_states(const struct call *, const struct node *, size_t size);

void call_overflow(struct call *, size_t row);

INLINE void
call_put_wide(struct call *call, size_t row, struct wide_decimal wide)
{
	if (wide.inexact && unlikely(!isfinite(wide.real)))
		call_overflow(call, row);
	else
		vector_put_wide(call->out, row, wide);
}

/* For an argument that must be a number; false if it is missing or fails. */
INLINE bool
call_wide(
    struct call *call, size_t row, size_t argument, struct wide_decimal *wide)
{
	const struct number number = call->arguments[argument]->numbers[row];
	struct value value;

	if (likely(is_plain(number)))
		*wide = wide_of(number);
	else if (number.kind != NUMBER_MISSING &&
	    call_argument(call, row, argument, &value))
		*wide = wide_copy(value.number);
	else
		return false;
	return true;
}

#endif

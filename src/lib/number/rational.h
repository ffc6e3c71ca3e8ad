/*
 * A result that is held exactly until it is printed: a quotient of bigints, or
 * the square root of such a quotient. Operations work in place on their first
 * argument. An infinite or NaN operand ends the tool, so it is never printed.
 */
#ifndef WEIR_NUMBER_RATIONAL_H
#define WEIR_NUMBER_RATIONAL_H

#include "lib/number/bigint.h"
#include "lib/number/wide.h"

struct rational {
	bool negative;
	bool root; /* the value is the square root, with the sign outside */
	struct bigint numerator, denominator;
};

void rational_set(struct rational *rational, struct wide_decimal a);

/* If `root` is set, these act on the quotient under the square root. */
void rational_multiply(struct rational *rational, struct wide_decimal a);
void rational_divide(struct rational *rational, struct wide_decimal a);

/*
 * Neither operand may be a root. rational_divide_rational fails on a zero
 * divisor.
 */
void rational_add(struct rational *rational, const struct rational *term);
bool rational_divide_rational(
    struct rational *rational, const struct rational *divisor);

double rational_to_double(const struct rational *rational);

/* Appends the value with `decimals` places, rounded half away from zero. */
void rational_format(
    struct buffer *out, const struct rational *rational, size_t decimals);

#endif

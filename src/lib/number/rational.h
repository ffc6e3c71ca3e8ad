/* A result held exactly until it is printed: a ratio, or the root of one. */
#ifndef WEIR_NUMBER_RATIONAL_H
#define WEIR_NUMBER_RATIONAL_H

#include "lib/number/bigint.h"
#include "lib/number/wide.h"

struct rational {
	bool negative, root;
	struct bigint numerator, denominator;
};

/* A double that has overflowed ends the tool here, and is never printed. */
void rational_set(struct rational *, struct wide_decimal);

/* These two act on the ratio, under any root. */
void rational_multiply(struct rational *, struct wide_decimal);
void rational_divide(struct rational *, struct wide_decimal);

/* These take no roots. The second is false if the divisor is zero. */
void rational_add(struct rational *, const struct rational *);
bool rational_over(struct rational *, const struct rational *divisor);

double rational_to_double(const struct rational *);

/* Appends the value rounded half away from zero. */
void rational_format(struct buffer *, const struct rational *, size_t decimals);

#endif

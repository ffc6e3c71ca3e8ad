/* A result held exactly until it is printed: a ratio, or the root of one. */
#ifndef WEIR_NUMBER_RATIONAL_H
#define WEIR_NUMBER_RATIONAL_H

#include "lib/number/bigint.h"
#include "lib/number/wide.h"

struct figure {
	bool negative, root;
	struct wide numerator, denominator;
};

/* A double that has overflowed ends the tool here, and is never printed. */
void figure_set(struct figure *, struct amount);

/* These two act on the ratio, under any root. */
void figure_multiply(struct figure *, struct amount);
void figure_divide(struct figure *, struct amount);

/* These take no roots. The second is false if the divisor is zero. */
void figure_add(struct figure *, const struct figure *);
bool figure_over(struct figure *, const struct figure *divisor);

double figure_to_double(const struct figure *);

/* Appends the value rounded half away from zero. */
void figure_format(struct buffer *, const struct figure *, size_t decimals);

#endif

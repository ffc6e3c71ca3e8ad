/*
 * Prints numbers. Each format_ function appends to `out`, ignores the locale,
 * never prints a negative zero, and ends the tool on an infinity or a NaN.
 */
#ifndef WEIR_NUMBER_FORMAT_H
#define WEIR_NUMBER_FORMAT_H

#include "lib/number/bigint.h"
#include "lib/number/wide.h"

/* Returns `value`, or ends the tool if it is infinite or NaN. */
double finite_or_die(double value);

void format_count(struct buffer *out, uint64_t count);

/*
 * Print units / 10^decimals: 1250 units with 2 decimals is "12.50".
 * format_bigint_units destroys *units.
 */
void format_units(
    struct buffer *out, uint128 units, bool negative, size_t decimals);
void format_bigint_units(
    struct buffer *out, struct bigint *units, bool negative, size_t decimals);

/* Prints as %.15g does. */
void format_real(struct buffer *out, double value, char mark);

/* Prints as %.*f does, rounding ties to even. At most 21 decimals. */
void format_fixed(struct buffer *out, double value, size_t decimals);

/* Prints an exact value in full, without trailing zeros, or else as %.15g. */
void format_wide(struct buffer *out, const struct wide_decimal *a, char mark);

/* Like format_wide. Prints nothing for a missing number. */
void format_number(struct buffer *out, const struct number *n, char mark);

#endif

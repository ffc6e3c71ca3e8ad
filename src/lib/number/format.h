/* Numbers to text. None of these heeds the locale or prints a negative zero. */
#ifndef WEIR_NUMBER_FORMAT_H
#define WEIR_NUMBER_FORMAT_H

#include "lib/number/bigint.h"
#include "lib/number/wide.h"

double finite_or_die(double);

void format_count(struct buffer *, uint64_t);

/* A count of units of the last decimal place. A wide count is used up. */
void format_units(struct buffer *, uint128, bool negative, size_t decimals);
void format_bigint_units(
    struct buffer *, struct bigint *, bool negative, size_t decimals);

/* As %.15g. */
void format_real(struct buffer *, double, char mark);

/* As %.*f, which rounds a tie to even. At most 21 decimals. */
void format_fixed(struct buffer *, double, size_t decimals);

/* An exact amount in full, less trailing zeros; any other as format_real. */
void format_wide(struct buffer *, const struct wide_decimal *, char mark);

/* The same for a number. A missing one is nothing. */
void format_number(struct buffer *, const struct number *, char mark);

#endif

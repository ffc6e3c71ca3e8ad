/* Finds the decimal digits of a vector of doubles. */

#include <math.h>

#include "lib/number/real_digits.h"

typedef uint16_t lanes __attribute__((vector_size(16)));
typedef uint64_t words __attribute__((vector_size(16)));

/* Leaves a 16-digit integer in d->low, or sets d->count to 0 to give up. */
INLINE void
round_real(const struct number *number, struct real_digits *d)
{
	int scale;

	d->count = 0;
	if (number->kind != NUMBER_REAL || number->scale != 0)
		return;
	const double size = fabs(number->real);

	if (unlikely(!(size >= 1e-4 && size < 1e14)))
		return;
	const uint64_t digits = nearest_15_digits(size, &scale);
	const bool carried = digits == SIXTEEN_DIGITS / 10;

	d->low = carried ? digits : digits * 10;
	d->whole = (int16_t)(SIGNIFICANT + carried - scale);
	d->count = 16;
	d->negative = number->real < 0;
}

/* Turns d->low into two digit words: digit_word_of, on both at once. */
INLINE void
split_digits(struct real_digits *d)
{
	const uint32_t high = (uint32_t)(d->low / EIGHT_DIGITS);
	const uint32_t low = (uint32_t)(d->low % EIGHT_DIGITS);
	const lanes fours =
	    (lanes)(words){ high / 10000 | (uint64_t)(high % 10000) << 32,
		    low / 10000 | (uint64_t)(low % 10000) << 32 };
	const lanes hundreds = fours / 100;
	const lanes pairs =
	    hundreds | (lanes)((words)(fours - 100 * hundreds) << 16);
	const lanes tens = pairs / 10;
	const words digits = (words)(tens | (pairs - 10 * tens) << 8);

	d->high = digits[0];
	d->low = digits[1];
	d->count =
	    (uint16_t)(likely(low != 0) ? 16 - last_zero_bytes(digits[1]) :
					  8 - last_zero_bytes(digits[0]));
}

/* Two short loops let the CPU overlap more rows than one long loop would. */
void
find_real_digits(const struct number *restrict numbers, size_t count,
    struct real_digits *restrict digits)
{
	for (size_t i = 0; i < count; i++)
		round_real(&numbers[i], &digits[i]);
	for (size_t i = 0; i < count; i++)
		if (digits[i].count > 0)
			split_digits(&digits[i]);
}

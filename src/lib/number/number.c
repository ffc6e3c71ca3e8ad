/* Converts numerals to numbers, and holds the slow paths of number.h. */

#include "lib/number/number.h"
#include "lib/number/wide.h"

struct number
number_of_19_digits(uint64_t size, bool negative)
{
	const int128 value = negative ? -(int128)size : (int128)size;
	const double real = negative ? -(double)size : (double)size;

	if (size % 10 == 0)
		return (struct number){ .digits = (int64_t)(value / 10),
			.scale = -1,
			.kind = NUMBER_EXACT };
	return (struct number){ .real = real,
		.scale =
		    RESIDUE_BIAS + (int32_t)(value - whole_of_double(real)),
		.kind = NUMBER_REAL };
}

/* Ignores the percent sign. Zeros past the 18th digit go into the scale. */
static struct number
value_of(const struct numeral *numeral)
{
	uint64_t size = 0;
	int count = 0, significant = 0;

	for (size_t i = 0; i < numeral->digits.len; i++) {
		const char c = numeral->digits.data[i];

		if (!is_digit(c))
			continue;
		if (++count <= EXACT_DIGITS + (c != '0'))
			size = size * 10 + (uint64_t)(c - '0');
		if (c != '0')
			significant = count;
	}
	if (significant <= EXACT_DIGITS)
		return (struct number){ .digits = numeral->negative ?
			    -(int64_t)size :
			    (int64_t)size,
			.scale = numeral->scale - MAX(count - EXACT_DIGITS, 0),
			.kind = NUMBER_EXACT };
	if (significant == EXACT_DIGITS + 1 &&
	    significant == count - numeral->scale)
		return number_of_19_digits(size, numeral->negative);
	return (struct number){ .real = numeral_to_double(numeral),
		.kind = NUMBER_REAL };
}

struct number
number_from_numeral(const struct numeral *numeral)
{
	struct number number = value_of(numeral);

	number.percent = numeral->percent;
	return number;
}

int
number_compare_slow(struct number a, struct number b)
{
	return wide_compare(wide_of(a), wide_of(b));
}

double
number_divide_slow(struct number a, struct number divisor)
{
	return wide_divide(wide_of(a), wide_of(divisor));
}

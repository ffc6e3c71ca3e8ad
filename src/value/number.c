#include "value/number.h"
#include "value/amount.h"

const int64_t powers_of_ten[EXACT_DIGITS + 1] = { 1, 10, 100, 1000, 10000,
	100000, 1000000, 10000000, 100000000, 1000000000, 10000000000,
	100000000000, 1000000000000, 10000000000000, 100000000000000,
	1000000000000000, 10000000000000000, 100000000000000000, EXACT_LIMIT };

struct number
number_from_numeral(const struct numeral *numeral)
{
	struct number number = { .scale = numeral->scale,
		.kind = NUMBER_EXACT,
		.percent = numeral->percent };
	int count = 0;

	for (size_t i = 0; i < numeral->digits.len; i++) {
		const char c = numeral->digits.data[i];

		if (!is_digit(c))
			continue;
		if (++count <= EXACT_DIGITS)
			number.digits = number.digits * 10 + (c - '0');
		else if (c == '0')
			number.scale--;
		else
			return (
			    struct number){ .real = numeral_to_double(numeral),
				.kind = NUMBER_REAL,
				.percent = numeral->percent };
	}
	if (numeral->negative)
		number.digits = -number.digits;
	return number;
}

/* 2^(63 + the power's bits) / the power, for each power of ten above 1. */
#define INVERSE(power) \
	(uint64_t)(((uint128)1 << (127 - __builtin_clzll(power))) / (power))
#define INVERSES(power) \
	INVERSE(power), INVERSE((power)*10), INVERSE((power)*100)

static const uint64_t inverses[EXACT_DIGITS] = { INVERSES(INT64_C(10)),
	INVERSES(INT64_C(10000)), INVERSES(INT64_C(10000000)),
	INVERSES(INT64_C(10000000000)), INVERSES(INT64_C(10000000000000)),
	INVERSES(INT64_C(10000000000000000)) };

/*
 * A product in place of a division leaves the quotient between two bounds.
 * Nearly always both round to one double, which must then be the nearest.
 */
double
number_to_double(struct number number)
{
	if (number.kind != NUMBER_EXACT || number.digits == 0 ||
	    number.scale < 1 || number.scale > EXACT_DIGITS)
		return amount_to_double(amount_of(number));

	const uint64_t size = (uint64_t)magnitude(number.digits);
	const int zeros = __builtin_clzll(size);
	const int64_t low =
	    (int64_t)((uint128)(size << zeros) * inverses[number.scale - 1] >>
		66);

	if ((double)low != (double)(low + 2))
		return amount_to_double(amount_of(number));
	return (double)(number.digits < 0 ? -low : low) *
	    power_of_two(
		__builtin_clzll((uint64_t)powers_of_ten[number.scale]) - 61 -
		zeros);
}

int
number_compare_unlike(struct number a, struct number b)
{
	int64_t x, y;

	if (number_align(a, b, &x, &y))
		return ORDER(x, y);
	return amount_compare(amount_of(a), amount_of(b));
}

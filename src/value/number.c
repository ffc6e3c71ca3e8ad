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

double
number_to_double(struct number number)
{
	return amount_to_double(amount_of(number));
}

int
number_compare_unlike(struct number a, struct number b)
{
	int64_t x, y;

	if (number_align(a, b, &x, &y))
		return ORDER(x, y);
	return amount_compare(amount_of(a), amount_of(b));
}

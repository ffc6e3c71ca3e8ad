/* The slow paths and the result of a running total. */

#include "lib/stat/total.h"

#define MAX_BITS 190
#define MAX_DIGITS 57

/* Sets *digits to the integer upper * 2^64 + lower. */
static void
get_digits(const struct total *total, struct rational *digits)
{
	const uint128 carried = total->lower >> 64;
	const uint64_t low = (uint64_t)total->lower;
	const bool negative = total->upper < -(int128)carried;
	const uint128 upper = (uint128)total->upper + carried;
	const uint128 high = negative ? ~upper + (low == 0) : upper;
	struct bigint *const size = &digits->numerator;

	digits->negative = negative;
	digits->root = false;
	bigint_set(&digits->denominator, 1);
	size->limbs[0] = negative ? -low : low;
	size->limbs[1] = (uint64_t)high;
	size->limbs[2] = (uint64_t)(high >> 64);
	for (size->len = 3; size->len > 0 && size->limbs[size->len - 1] == 0;)
		size->len--;
}

static void
set_digits(struct total *total, const struct rational *digits)
{
	uint64_t words[3] = { 0 };

	memcpy(words, digits->numerator.limbs,
	    digits->numerator.len * sizeof(*words));
	total->upper = (int128)((uint128)words[2] << 64 | words[1]);
	total->lower = words[0];
	if (digits->negative) {
		total->upper = -total->upper - 1;
		total->lower = ((uint128)1 << 64) - total->lower;
	}
}

static bool
append_zeros(struct rational *digits, int count)
{
	if (digits->numerator.len == 0 || count == 0)
		return true;
	if (count > MAX_DIGITS)
		return false;
	bigint_times_ten_to(&digits->numerator, (size_t)count);
	return true;
}

/* Adds with bigints, raising the total's scale if necessary. */
static bool
add_exactly(
    struct total *total, struct wide_decimal term, struct wide_decimal factor)
{
	struct rational digits, added;
	int scale = term.scale + factor.scale;

	get_digits(total, &digits);
	if (digits.numerator.len > 0)
		scale = MAX(scale, total->scale);
	rational_set(&added, wide_exact(term.digits, 0));
	rational_multiply(&added, wide_exact(factor.digits, 0));
	if (!append_zeros(&digits, scale - total->scale) ||
	    !append_zeros(&added, scale - term.scale - factor.scale))
		return false;
	rational_add(&digits, &added);
	if (bigint_bits(&digits.numerator) > MAX_BITS)
		return false;
	set_digits(total, &digits);
	total->scale = scale;
	return true;
}

/* Adds a term that fits at the total's scale, as an integer among floats. */
static bool
add_rescaled(
    struct total *total, struct wide_decimal term, struct wide_decimal factor)
{
	const int zeros = total->scale - term.scale - factor.scale;
	uint128 size;

	return zeros >= 0 && zeros <= WIDE_DIGITS && wide_is_short(factor) &&
	    !__builtin_mul_overflow(
		magnitude(term.digits), (uint128)ten_to(zeros), &size) &&
	    size >> 127 == 0 &&
	    total_add_digits(
		total, term.digits * ten_to(zeros), (uint64_t)factor.digits);
}

void
total_add_slow(
    struct total *total, struct wide_decimal term, struct number factor)
{
	const struct wide_decimal times = wide_of(factor);

	if (!times.inexact) {
		if (add_rescaled(total, term, times) ||
		    (!total->full && add_exactly(total, term, times)))
			return;
		total->full = true;
	}
	total_add_times(total, wide_real(wide_to_double(term)), factor);
}

void
total_rational(const struct total *total, struct rational *rational)
{
	get_digits(total, rational);
	rational_multiply(rational, wide_exact(1, total->scale));
	if (!total->inexact)
		return;
	double real = total->real, error = total->error;

	add_compensated(&real, &error, rational_to_double(rational));
	rational_set(rational, wide_real(real + error));
}

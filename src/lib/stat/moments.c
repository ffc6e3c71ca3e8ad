/* The slow path of moments_add, and the statistics as exact rationals. */

#include <math.h>

#include "lib/stat/moments.h"

static struct wide_decimal
count_of(const struct moments *m, bool less_one)
{
	return wide_exact(m->count - less_one, 0);
}

static void
big_squares(const struct moments *m, struct bigint *squares)
{
	bigint_set(squares, m->squares_high);
	bigint_shift_left(squares, 128);
	bigint_add_small(squares, m->squares);
}

/* Computes n times the sum of squared deviations, at twice m->scale. */
static void
exact_spread(const struct moments *m, struct bigint *spread)
{
	struct bigint square;

	big_squares(m, spread);
	bigint_multiply_small(spread, m->count);
	bigint_set(&square, magnitude(m->sum));
	bigint_multiply_small(&square, magnitude(m->sum));
	bigint_subtract(spread, &square);
}

static void
squared_deviations(const struct moments *m, struct rational *rational)
{
	if (m->floating) {
		rational_set(rational, wide_real(m->deviations));
		rational_multiply(rational, wide_real(m->unit));
		rational_multiply(rational, wide_real(m->unit));
		return;
	}
	rational_set(rational, count_of(m, false));
	bigint_copy(&rational->denominator, &rational->numerator);
	exact_spread(m, &rational->numerator);
	rational_multiply(rational, wide_exact(1, 2 * m->scale));
}

/* Moves the sums to `scale`. Fails if a value so far would not fit there. */
static bool
rescale(struct moments *m, int scale)
{
	const int gap = scale - m->scale;
	struct bigint squares;

	if (m->largest > 0) {
		if (!fits_scaled((int64_t)m->largest, gap))
			return false;
		m->largest *= (uint64_t)powers_of_ten[gap];
		m->sum *= powers_of_ten[gap];
		big_squares(m, &squares);
		bigint_times_ten_to(&squares, 2 * (size_t)gap);
		m->squares = bigint_low(&squares);
		m->squares_high = squares.len > 2 ? squares.limbs[2] : 0;
	}
	m->scale = scale;
	return true;
}

static bool
add_exactly(struct moments *m, struct number number)
{
	/* Trailing zeros are no reason to raise the scale. */
	for (; number.digits != 0 && number.digits % 10 == 0 &&
	     number.scale > m->scale;
	     number.scale--)
		number.digits /= 10;
	if (number.digits == 0)
		number.scale = m->scale;
	if ((number.scale > m->scale || m->largest == 0) &&
	    !rescale(m, number.scale))
		return false;
	const int gap = m->scale - number.scale;

	if (!fits_scaled(number.digits, gap))
		return false;
	moments_add_scaled(m, number.digits * powers_of_ten[gap]);
	m->count++;
	return true;
}

/* Converts the exact sums to Welford's state, before `next` is added. */
static void
start_floating(struct moments *m, double next)
{
	const double largest = wide_to_double(wide_exact(m->largest, m->scale));
	double mean = 0, deviations = 0;
	struct rational rational;
	int exponent;

	frexp(MAX(largest, fabs(next)), &exponent);
	const double unit = ldexp(1, exponent - 1);

	if (m->count > 0) {
		moments_mean(m, &rational);
		mean = rational_to_double(&rational) / unit;
		squared_deviations(m, &rational);
		rational_divide(&rational, wide_real(unit));
		rational_divide(&rational, wide_real(unit));
		deviations = rational_to_double(&rational);
	}
	*m = (struct moments){ .mean = mean,
		.deviations = deviations,
		.unit = unit,
		.count = m->count,
		.floating = true };
}

void
moments_add_slow(struct moments *m, struct number number)
{
	if (!m->floating && number.kind == NUMBER_EXACT &&
	    add_exactly(m, number))
		return;
	const double real = number_to_double(number);

	if (!m->floating)
		start_floating(m, real);
	const double value = real / m->unit, step = value - m->mean;

	m->mean += step / (double)++m->count;
	m->deviations += step * (value - m->mean);
}

bool
moments_mean_is_positive(const struct moments *m)
{
	return m->floating ? m->mean > 0 : m->sum > 0;
}

void
moments_mean(const struct moments *m, struct rational *rational)
{
	if (m->floating)
		rational_set(rational, wide_real(m->mean * m->unit));
	else {
		rational_set(rational, wide_exact(m->sum, m->scale));
		rational_divide(rational, count_of(m, false));
	}
}

void
moments_deviation(
    const struct moments *m, bool sample, struct rational *rational)
{
	assert(m->count > sample);
	squared_deviations(m, rational);
	rational_divide(rational, count_of(m, sample));
	rational->root = true;
}

void
moments_cv(const struct moments *m, bool sample, struct rational *rational)
{
	struct rational mean;

	moments_deviation(m, sample, rational);
	moments_mean(m, &mean);
	rational_multiply(rational, wide_exact(10000, 0));
	for (int twice = 0; twice < 2; twice++) {
		bigint_multiply(&rational->numerator, &mean.denominator);
		bigint_multiply(&rational->denominator, &mean.numerator);
	}
}

/* Computes (CV / 100)^2. The scale cancels out, so it is ignored. */
static void
cv_squared(const struct moments *m, bool sample, struct rational *rational)
{
	const struct wide_decimal total =
	    m->floating ? wide_real(m->mean) : wide_exact(m->sum, 0);

	if (m->floating) {
		rational_set(rational, wide_real(m->deviations));
		rational_divide(rational, count_of(m, sample));
	} else {
		rational_set(rational, count_of(m, false));
		exact_spread(m, &rational->numerator);
		bigint_multiply_small(&rational->numerator, m->count);
		bigint_set(&rational->denominator, m->count - sample);
	}
	rational_divide(rational, total);
	rational_divide(rational, total);
}

int
moments_compare_cv(
    const struct moments *a, const struct moments *b, bool sample)
{
	struct rational x, y;

	cv_squared(a, sample, &x);
	cv_squared(b, sample, &y);
	bigint_multiply(&x.numerator, &y.denominator);
	bigint_multiply(&y.numerator, &x.denominator);
	return bigint_compare(&x.numerator, &y.numerator);
}

double
moments_rough_cv(const struct moments *m, bool sample)
{
	const double divisor = (double)(m->count - sample);
	struct bigint spread;
	double rough = 0;

	if (m->floating)
		return m->deviations / divisor / m->mean / m->mean;
	exact_spread(m, &spread);
	for (size_t i = spread.len; i-- > 0;)
		rough = rough * 0x1p64 + (double)spread.limbs[i];
	return rough * (double)m->count / divisor / (double)m->sum /
	    (double)m->sum;
}

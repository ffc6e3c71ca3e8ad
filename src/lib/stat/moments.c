#include <math.h>

#include "lib/stat/moments.h"

static struct amount
count_of(const struct moments *m, bool less_one)
{
	return amount_exact(m->count - less_one, 0);
}

static void
wide_squares(const struct moments *m, struct wide *squares)
{
	wide_set(squares, m->squares_high);
	wide_shift_left(squares, 128);
	wide_add_small(squares, m->squares);
}

/* n times the sum of squared deviations, at twice the values' scale. */
static void
exact_spread(const struct moments *m, struct wide *spread)
{
	struct wide square;

	wide_squares(m, spread);
	wide_multiply_small(spread, m->count);
	wide_set(&square, magnitude(m->sum));
	wide_multiply_small(&square, magnitude(m->sum));
	wide_subtract(spread, &square);
}

static void
squared_deviations(const struct moments *m, struct figure *figure)
{
	if (m->floating) {
		figure_set(figure, amount_real(m->deviations));
		figure_multiply(figure, amount_real(m->unit));
		figure_multiply(figure, amount_real(m->unit));
		return;
	}
	figure_set(figure, count_of(m, false));
	wide_copy(&figure->denominator, &figure->numerator);
	exact_spread(m, &figure->numerator);
	figure_multiply(figure, amount_exact(1, 2 * m->scale));
}

/* Moves the sums to a finer scale, if the values so far still fit there. */
static bool
refine(struct moments *m, int scale)
{
	const int gap = scale - m->scale;
	struct wide squares;

	if (m->largest > 0) {
		if (gap > EXACT_DIGITS ||
		    m->largest >= (uint64_t)powers_of_ten[EXACT_DIGITS - gap])
			return false;
		m->largest *= (uint64_t)powers_of_ten[gap];
		m->sum *= powers_of_ten[gap];
		wide_squares(m, &squares);
		wide_times_ten_to(&squares, 2 * (size_t)gap);
		m->squares = wide_low(&squares);
		m->squares_high = squares.len > 2 ? squares.limbs[2] : 0;
	}
	m->scale = scale;
	return true;
}

static bool
add_exactly(struct moments *m, struct number number)
{
	/* Trailing zeros make a value no finer. */
	for (; number.digits != 0 && number.digits % 10 == 0 &&
	     number.scale > m->scale;
	     number.scale--)
		number.digits /= 10;
	if (number.digits == 0)
		number.scale = m->scale;
	if ((number.scale > m->scale || m->largest == 0) &&
	    !refine(m, number.scale))
		return false;
	const int gap = m->scale - number.scale;

	if (gap > EXACT_DIGITS ||
	    magnitude(number.digits) >=
		(uint64_t)powers_of_ten[EXACT_DIGITS - gap])
		return false;
	moments_add_scaled(m, number.digits * powers_of_ten[gap]);
	m->count++;
	return true;
}

static void
start_floating(struct moments *m, double next)
{
	const double largest =
	    amount_to_double(amount_exact(m->largest, m->scale));
	double mean = 0, deviations = 0;
	struct figure figure;
	int exponent;

	frexp(MAX(largest, fabs(next)), &exponent);
	const double unit = ldexp(1, exponent - 1);

	if (m->count > 0) {
		moments_mean(m, &figure);
		mean = figure_to_double(&figure) / unit;
		squared_deviations(m, &figure);
		figure_divide(&figure, amount_real(unit));
		figure_divide(&figure, amount_real(unit));
		deviations = figure_to_double(&figure);
	}
	*m = (struct moments){ .mean = mean,
		.deviations = deviations,
		.unit = unit,
		.count = m->count,
		.floating = true };
}

void
moments_add_unlike(struct moments *m, struct number number)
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
moments_mean(const struct moments *m, struct figure *figure)
{
	if (m->floating)
		figure_set(figure, amount_real(m->mean * m->unit));
	else {
		figure_set(figure, amount_exact(m->sum, m->scale));
		figure_divide(figure, count_of(m, false));
	}
}

void
moments_deviation(const struct moments *m, bool sample, struct figure *figure)
{
	squared_deviations(m, figure);
	figure_divide(figure, count_of(m, sample));
	figure->root = true;
}

void
moments_cv(const struct moments *m, bool sample, struct figure *figure)
{
	struct figure mean;

	moments_deviation(m, sample, figure);
	moments_mean(m, &mean);
	figure_multiply(figure, amount_exact(10000, 0));
	for (int twice = 0; twice < 2; twice++) {
		wide_multiply(&figure->numerator, &mean.denominator);
		wide_multiply(&figure->denominator, &mean.numerator);
	}
}

/* The squared CV, less factors that all groups share. The scale cancels. */
static void
cv_ratio(const struct moments *m, bool sample, struct figure *figure)
{
	const struct amount total =
	    m->floating ? amount_real(m->mean) : amount_exact(m->sum, 0);

	if (m->floating) {
		figure_set(figure, amount_real(m->deviations));
		figure_divide(figure, count_of(m, sample));
	} else {
		figure_set(figure, count_of(m, false));
		exact_spread(m, &figure->numerator);
		wide_multiply_small(&figure->numerator, m->count);
		wide_set(&figure->denominator, m->count - sample);
	}
	figure_divide(figure, total);
	figure_divide(figure, total);
}

int
moments_compare_cv(
    const struct moments *a, const struct moments *b, bool sample)
{
	struct figure x, y;

	cv_ratio(a, sample, &x);
	cv_ratio(b, sample, &y);
	wide_multiply(&x.numerator, &y.denominator);
	wide_multiply(&y.numerator, &x.denominator);
	return wide_compare(&x.numerator, &y.numerator);
}

double
moments_rough_cv(const struct moments *m, bool sample)
{
	const double divisor = (double)(m->count - sample);
	struct wide spread;
	double rough = 0;

	if (m->floating)
		return m->deviations / divisor / m->mean / m->mean;
	exact_spread(m, &spread);
	for (size_t i = spread.len; i-- > 0;)
		rough = rough * 0x1p64 + (double)spread.limbs[i];
	return rough * (double)m->count / divisor / (double)m->sum /
	    (double)m->sum;
}

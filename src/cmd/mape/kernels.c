/*
 * mape's arithmetic on each row. A kernel here is a function of one row, and a
 * KERNEL line that gives its name, its result and its inputs.
 */

#include <math.h>

#include "cmd/mape/mape.h"
#include "lib/stat/ratio.h"

/* The items of a kernel's inputs. Those that it does not declare are NULL. */
struct operands {
	const struct number *y; /* the actual; missing in rows to leave out */
	const struct number *p; /* the forecast */
	const struct number *low, *high;
	const struct wide_decimal *e, *quantile; /* e is the error, y - p */
	const uint32_t *series;
};

/* Each of these declares one of the operands as an input of a kernel. */
#define WITH_Y(from) [0] = { TYPE_NUMBER, from }
#define WITH_P [1] = { TYPE_NUMBER, PARAMETER(FORECAST) }
#define WITH_INTERVAL                          \
	[2] = { TYPE_NUMBER, PARAMETER(LOW) }, \
	[3] = { TYPE_NUMBER, PARAMETER(HIGH) }
#define WITH_E [4] = { TYPE_WIDE, &errors_kernel }
#define WITH_QUANTILE [5] = { TYPE_WIDE, PARAMETER(QUANTILE) }
#define WITH_SERIES [6] = { TYPE_GROUP, &series_kernel }

INLINE struct operands
operands_of(const struct vector *const *in)
{
	return (struct operands){ vector_numbers(in[0]),
		in[1] != NULL ? vector_numbers(in[1]) : NULL,
		in[2] != NULL ? vector_numbers(in[2]) : NULL,
		in[3] != NULL ? vector_numbers(in[3]) : NULL,
		in[4] != NULL ? vector_wides(in[4]) : NULL,
		in[5] != NULL ? vector_wides(in[5]) : NULL,
		in[6] != NULL ? vector_groups(in[6]) : NULL };
}

/* The result is zero in the rows that are left out, as a mask requires. */
#define KERNEL(name, function, item, tag, wrap, ...)                 \
	static bool compute_##function(struct kernel_call *call)     \
	{                                                            \
		const struct operands o = operands_of(call->inputs); \
		const size_t count = call->batch->count;             \
		__typeof__(item) *restrict const items =             \
		    batch_array(call->batch, sizeof(item));          \
                                                                     \
		for (size_t i = 0; i < count; i++)                   \
			items[i] = o.y[i].kind != NUMBER_MISSING ?   \
			    function(&o, i) :                        \
			    (item){ 0 };                             \
		call->out = wrap(items);                             \
		return true;                                         \
	}                                                            \
	const struct kernel name = { #name, compute_##function, tag, \
		{ __VA_ARGS__ } }

#define WIDE_KERNEL(name, function, ...)                       \
	KERNEL(name, function, struct wide_decimal, TYPE_WIDE, \
	    vector_of_wides, __VA_ARGS__)
#define RATIO_KERNEL(name, function, ...)                             \
	KERNEL(name, function, uint128, TYPE_RATIO, vector_of_ratios, \
	    __VA_ARGS__)

INLINE struct wide_decimal
difference(struct number a, struct number b)
{
	int128 x, y;

	if (likely(number_align_128(a, b, &x, &y)))
		return wide_exact(x - y, MAX(a.scale, b.scale));
	return wide_subtract(wide_of(a), wide_of(b));
}

INLINE struct wide_decimal
error(const struct operands *o, size_t i)
{
	return difference(o->y[i], o->p[i]);
}

WIDE_KERNEL(errors_kernel, error, WITH_Y(PARAMETER(ACTUAL)), WITH_P);

INLINE struct wide_decimal
error_size(const struct operands *o, size_t i)
{
	return wide_abs(o->e[i]);
}

WIDE_KERNEL(error_sizes_kernel, error_size, WITH_Y(PARAMETER(ACTUAL)), WITH_E);

INLINE struct wide_decimal
square(const struct operands *o, size_t i)
{
	return wide_multiply(o->e[i], o->e[i]);
}

WIDE_KERNEL(squares_kernel, square, WITH_Y(PARAMETER(ACTUAL)), WITH_E);

INLINE struct wide_decimal
actual_size(const struct operands *o, size_t i)
{
	return wide_abs(wide_of(o->y[i]));
}

WIDE_KERNEL(actual_sizes_kernel, actual_size, WITH_Y(PARAMETER(ACTUAL)));

/* |y - p| / |y| */
INLINE uint128
ratio(const struct operands *o, size_t i)
{
	int64_t y, p;

	if (unlikely(!number_align(o->y[i], o->p[i], &y, &p)))
		return ratio_of(wide_abs(error(o, i)), actual_size(o, i));
	return ratio_of_words(word_magnitude(y - p), word_magnitude(y));
}

RATIO_KERNEL(ratios_kernel, ratio, WITH_Y(&divisors_kernel), WITH_P);

/* The same ratio where the forecast is too high, and otherwise 0. */
INLINE uint128
high_ratio(const struct operands *o, size_t i)
{
	return wide_sign(error(o, i)) < 0 ? ratio(o, i) : 0;
}

RATIO_KERNEL(high_ratios_kernel, high_ratio, WITH_Y(&divisors_kernel), WITH_P);

/* |y - p| / (|y| + |p|), or 0 if both are 0. */
INLINE uint128
symmetric(const struct operands *o, size_t i)
{
	int64_t y, p;

	if (likely(number_align(o->y[i], o->p[i], &y, &p)))
		return ratio_of_words(word_magnitude(y - p),
		    MAX(word_magnitude(y) + word_magnitude(p), 1));
	const struct wide_decimal both =
	    wide_add(actual_size(o, i), wide_abs(wide_of(o->p[i])));

	return wide_sign(both) != 0 ? ratio_of(wide_abs(error(o, i)), both) : 0;
}

RATIO_KERNEL(symmetric_kernel, symmetric, WITH_Y(PARAMETER(ACTUAL)), WITH_P);

/* The pinball loss for quantile q: e * q, or e * (q - 1) if e is negative. */
INLINE struct wide_decimal
loss(const struct operands *o, size_t i)
{
	const struct wide_decimal e = o->e[i];

	return wide_multiply(
	    e, wide_subtract(o->quantile[i], wide_exact(wide_sign(e) < 0, 0)));
}

WIDE_KERNEL(
    losses_kernel, loss, WITH_Y(PARAMETER(ACTUAL)), WITH_E, WITH_QUANTILE);

INLINE struct wide_decimal
hit(const struct operands *o, size_t i)
{
	const bool within = number_compare(o->low[i], o->y[i]) <= 0 &&
	    number_compare(o->y[i], o->high[i]) <= 0;

	return wide_exact(within ? 100 : 0, 0);
}

WIDE_KERNEL(hits_kernel, hit, WITH_Y(PARAMETER(BOUNDED)), WITH_INTERVAL);

INLINE struct wide_decimal
scaled_size(const struct operands *o, size_t i)
{
	return wide_real(
	    fabs(wide_to_double(o->e[i])) / scale_of(o->series[i]).step);
}

WIDE_KERNEL(scaled_sizes_kernel, scaled_size, WITH_Y(&scalable_kernel), WITH_E,
    WITH_SERIES);

INLINE struct wide_decimal
scaled_square(const struct operands *o, size_t i)
{
	const double scaled =
	    wide_to_double(o->e[i]) / scale_of(o->series[i]).root;

	return wide_real(scaled * scaled);
}

WIDE_KERNEL(scaled_squares_kernel, scaled_square, WITH_Y(&scalable_kernel),
    WITH_E, WITH_SERIES);

/* The interval's width plus a penalty for a miss, over the series' scale. */
INLINE struct wide_decimal
scaled_score(const struct operands *o, size_t i)
{
	const struct number y = o->y[i], low = o->low[i], high = o->high[i];
	const double width = wide_to_double(difference(high, low));
	const double under = wide_to_double(difference(low, y));
	const double over = wide_to_double(difference(y, high));
	const double penalty = job.penalty * MAX(MAX(under, over), 0);

	return wide_real((width + penalty) / scale_of(o->series[i]).step);
}

WIDE_KERNEL(scaled_scores_kernel, scaled_score,
    WITH_Y(&scalable_bounded_kernel), WITH_INTERVAL, WITH_SERIES);

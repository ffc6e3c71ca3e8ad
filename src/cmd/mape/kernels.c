/* The arithmetic on each row. */

#include <math.h>

#include "cmd/mape/mape.h"
#include "lib/stat/ratio.h"

/* The items of a term's four operands, by what each place may hold. */
struct operands {
	const struct number *y; /* missing where the row is left out */
	union {
		const struct number *p, *low;
		const struct wide_decimal *e;
	};
	union {
		const struct wide_decimal *quantile;
		const struct scale *scales;
	};
	const struct number *high;
};

INLINE const void *
items_of(const struct kernel_vector *vector)
{
	return vector != NULL ? vector->items : NULL;
}

/* Defines a term from a function of one row, its type, and its operands. */
#define KERNEL(name, function, type, ...)                                      \
	static bool compute_##function(struct batch *batch,                    \
	    const struct kernel_vector *const *of, struct kernel_vector *out)  \
	{                                                                      \
		const struct operands o = { of[0]->items, { items_of(of[1]) }, \
			{ items_of(of[2]) }, items_of(of[3]) };                \
		void *const room = batch_array(batch, sizeof(type));           \
		__typeof__(type) *restrict const items = room;                 \
		const size_t count = batch->count;                             \
                                                                               \
		for (size_t i = 0; i < count; i++)                             \
			items[i] = o.y[i].kind != NUMBER_MISSING ?             \
			    function(&o, i) :                                  \
			    (type){ 0 };                                       \
		out->items = items;                                            \
		return true;                                                   \
	}                                                                      \
	const struct kernel name = { compute_##function, { __VA_ARGS__ } }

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

KERNEL(errors_kernel, error, struct wide_decimal, PARAMETER(ACTUAL),
    PARAMETER(FORECAST));

INLINE struct wide_decimal
error_size(const struct operands *o, size_t i)
{
	return wide_abs(o->e[i]);
}

KERNEL(error_sizes_kernel, error_size, struct wide_decimal, PARAMETER(ACTUAL),
    &errors_kernel);

INLINE struct wide_decimal
square(const struct operands *o, size_t i)
{
	return wide_multiply(o->e[i], o->e[i]);
}

KERNEL(squares_kernel, square, struct wide_decimal, PARAMETER(ACTUAL),
    &errors_kernel);

INLINE struct wide_decimal
actual_size(const struct operands *o, size_t i)
{
	return wide_abs(wide_of(o->y[i]));
}

KERNEL(
    actual_sizes_kernel, actual_size, struct wide_decimal, PARAMETER(ACTUAL));

INLINE uint128
ratio(const struct operands *o, size_t i)
{
	int64_t y, p;

	if (unlikely(!number_align(o->y[i], o->p[i], &y, &p)))
		return ratio_of(wide_abs(error(o, i)), actual_size(o, i));
	return ratio_of_words(word_magnitude(y - p), word_magnitude(y));
}

KERNEL(ratios_kernel, ratio, uint128, &divisors_kernel, PARAMETER(FORECAST));

INLINE uint128
high_ratio(const struct operands *o, size_t i)
{
	return wide_sign(error(o, i)) < 0 ? ratio(o, i) : 0;
}

KERNEL(high_ratios_kernel, high_ratio, uint128, &divisors_kernel,
    PARAMETER(FORECAST));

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

KERNEL(symmetric_kernel, symmetric, uint128, PARAMETER(ACTUAL),
    PARAMETER(FORECAST));

INLINE struct wide_decimal
loss(const struct operands *o, size_t i)
{
	const struct wide_decimal e = o->e[i];

	return wide_multiply(
	    e, wide_subtract(*o->quantile, wide_exact(wide_sign(e) < 0, 0)));
}

KERNEL(losses_kernel, loss, struct wide_decimal, PARAMETER(ACTUAL),
    &errors_kernel, PARAMETER(QUANTILE));

INLINE struct wide_decimal
hit(const struct operands *o, size_t i)
{
	const bool within = number_compare(o->low[i], o->y[i]) <= 0 &&
	    number_compare(o->y[i], o->high[i]) <= 0;

	return wide_exact(within ? 100 : 0, 0);
}

KERNEL(hits_kernel, hit, struct wide_decimal, PARAMETER(BOUNDED),
    PARAMETER(LOW), NULL, PARAMETER(HIGH));

INLINE struct wide_decimal
scaled_size(const struct operands *o, size_t i)
{
	return wide_real(fabs(wide_to_double(o->e[i])) / o->scales[i].step);
}

KERNEL(scaled_sizes_kernel, scaled_size, struct wide_decimal, &scalable_kernel,
    &errors_kernel, &scales_kernel);

INLINE struct wide_decimal
scaled_square(const struct operands *o, size_t i)
{
	const double scaled = wide_to_double(o->e[i]) / o->scales[i].root;

	return wide_real(scaled * scaled);
}

KERNEL(scaled_squares_kernel, scaled_square, struct wide_decimal,
    &scalable_kernel, &errors_kernel, &scales_kernel);

INLINE struct wide_decimal
scaled_score(const struct operands *o, size_t i)
{
	const struct number y = o->y[i], low = o->low[i], high = o->high[i];
	const double width = wide_to_double(difference(high, low));
	const double under = wide_to_double(difference(low, y));
	const double over = wide_to_double(difference(y, high));
	const double fine = job.penalty * MAX(MAX(under, over), 0);

	return wide_real((width + fine) / o->scales[i].step);
}

KERNEL(scaled_scores_kernel, scaled_score, struct wide_decimal,
    &scalable_bounded_kernel, PARAMETER(LOW), &scales_kernel, PARAMETER(HIGH));

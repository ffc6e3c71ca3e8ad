/* The arithmetic on each row. */

#include <math.h>

#include "cmd/mape/mape.h"
#include "lib/stat/ratio.h"

/* The items of a term's four operands, by what each place may hold. */
struct operands {
	const struct number *y; /* missing where the row is left out */
	union {
		const struct number *p, *low;
		const struct amount *e;
	};
	union {
		const struct amount *quantile;
		const struct scale *scales;
	};
	const struct number *high;
};

INLINE const void *
items_of(const struct vector *vector)
{
	return vector != NULL ? vector->items : NULL;
}

/* Defines a term from a function of one row, its type, and its operands. */
#define TERM(name, function, type, ...)                                        \
	static bool compute_##function(struct batch *batch,                    \
	    const struct vector *const *of, struct vector *out)                \
	{                                                                      \
		const struct operands o = { of[0]->items, { items_of(of[1]) }, \
			{ items_of(of[2]) }, items_of(of[3]) };                \
		void *const room = batch_vector(batch, sizeof(type));          \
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
	const struct term name = { compute_##function, { __VA_ARGS__ } }

INLINE struct amount
difference(struct number a, struct number b)
{
	int128 x, y;

	if (likely(number_align_wide(a, b, &x, &y)))
		return amount_exact(x - y, MAX(a.scale, b.scale));
	return amount_subtract(amount_of(a), amount_of(b));
}

INLINE struct amount
error(const struct operands *o, size_t i)
{
	return difference(o->y[i], o->p[i]);
}

TERM(errors_term, error, struct amount, ROLE(ACTUAL), ROLE(FORECAST));

INLINE struct amount
error_size(const struct operands *o, size_t i)
{
	return amount_abs(o->e[i]);
}

TERM(error_sizes_term, error_size, struct amount, ROLE(ACTUAL), &errors_term);

INLINE struct amount
square(const struct operands *o, size_t i)
{
	return amount_multiply(o->e[i], o->e[i]);
}

TERM(squares_term, square, struct amount, ROLE(ACTUAL), &errors_term);

INLINE struct amount
actual_size(const struct operands *o, size_t i)
{
	return amount_abs(amount_of(o->y[i]));
}

TERM(actual_sizes_term, actual_size, struct amount, ROLE(ACTUAL));

INLINE uint128
ratio(const struct operands *o, size_t i)
{
	int64_t y, p;

	if (unlikely(!number_align(o->y[i], o->p[i], &y, &p)))
		return ratio_of(amount_abs(error(o, i)), actual_size(o, i));
	return ratio_of_words(word_magnitude(y - p), word_magnitude(y));
}

TERM(ratios_term, ratio, uint128, &divisors_term, ROLE(FORECAST));

INLINE uint128
high_ratio(const struct operands *o, size_t i)
{
	return amount_sign(error(o, i)) < 0 ? ratio(o, i) : 0;
}

TERM(high_ratios_term, high_ratio, uint128, &divisors_term, ROLE(FORECAST));

INLINE uint128
symmetric(const struct operands *o, size_t i)
{
	int64_t y, p;

	if (likely(number_align(o->y[i], o->p[i], &y, &p)))
		return ratio_of_words(word_magnitude(y - p),
		    MAX(word_magnitude(y) + word_magnitude(p), 1));
	const struct amount both =
	    amount_add(actual_size(o, i), amount_abs(amount_of(o->p[i])));

	return amount_sign(both) != 0 ?
	    ratio_of(amount_abs(error(o, i)), both) :
	    0;
}

TERM(symmetric_term, symmetric, uint128, ROLE(ACTUAL), ROLE(FORECAST));

INLINE struct amount
loss(const struct operands *o, size_t i)
{
	const struct amount e = o->e[i];

	return amount_multiply(e,
	    amount_subtract(*o->quantile, amount_exact(amount_sign(e) < 0, 0)));
}

TERM(losses_term, loss, struct amount, ROLE(ACTUAL), &errors_term,
    ROLE(QUANTILE));

INLINE struct amount
hit(const struct operands *o, size_t i)
{
	const bool within = number_compare(o->low[i], o->y[i]) <= 0 &&
	    number_compare(o->y[i], o->high[i]) <= 0;

	return amount_exact(within ? 100 : 0, 0);
}

TERM(hits_term, hit, struct amount, ROLE(BOUNDED), ROLE(LOW), NULL, ROLE(HIGH));

INLINE struct amount
scaled_size(const struct operands *o, size_t i)
{
	return amount_real(fabs(amount_to_double(o->e[i])) / o->scales[i].step);
}

TERM(scaled_sizes_term, scaled_size, struct amount, &scalable_term,
    &errors_term, &scales_term);

INLINE struct amount
scaled_square(const struct operands *o, size_t i)
{
	const double scaled = amount_to_double(o->e[i]) / o->scales[i].root;

	return amount_real(scaled * scaled);
}

TERM(scaled_squares_term, scaled_square, struct amount, &scalable_term,
    &errors_term, &scales_term);

INLINE struct amount
scaled_score(const struct operands *o, size_t i)
{
	const struct number y = o->y[i], low = o->low[i], high = o->high[i];
	const double width = amount_to_double(difference(high, low));
	const double under = amount_to_double(difference(low, y));
	const double over = amount_to_double(difference(y, high));
	const double fine = job.penalty * MAX(MAX(under, over), 0);

	return amount_real((width + fine) / o->scales[i].step);
}

TERM(scaled_scores_term, scaled_score, struct amount, &scalable_bounded_term,
    ROLE(LOW), &scales_term, ROLE(HIGH));

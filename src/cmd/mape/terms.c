#include "cmd/mape/mape.h"
#include "stat/ratio.h"

bool using_negatives;

static bool
compute_paired(
    struct batch *batch, const struct vector *const *of, struct vector *out)
{
	const struct number *const actuals = out->items = of[0]->items,
				   *const forecasts = of[1]->items;
	const size_t count = batch->count;

	if (count_missing(forecasts, count) == 0)
		return true;
	struct number *restrict const paired =
	    batch_vector(batch, sizeof(*paired));

	for (size_t i = 0; i < count; i++)
		paired[i] = forecasts[i].kind != NUMBER_MISSING ? actuals[i] :
								  forecasts[i];
	out->items = paired;
	return true;
}

const struct term paired_term = { compute_paired,
	{ ROLE(ACTUAL), ROLE(FORECAST) } };

static bool
compute_divisors(
    struct batch *batch, const struct vector *const *of, struct vector *out)
{
	const struct number *const actuals = of[0]->items;
	struct number *restrict const divisors =
	    batch_vector(batch, sizeof(*divisors));
	const bool refusing_negatives = !using_negatives;
	const size_t count = batch->count;
	size_t zeros = 0, negatives = 0;

	for (size_t i = 0; i < count; i++) {
		const int sign = number_sign(actuals[i]);
		const bool negative = refusing_negatives & (sign < 0);

		divisors[i] = actuals[i];
		divisors[i].kind =
		    sign == 0 || negative ? NUMBER_MISSING : actuals[i].kind;
		zeros += (sign == 0) & (actuals[i].kind != NUMBER_MISSING);
		negatives += negative;
	}
	out->items = divisors;
	out->left_out[0] = zeros;
	out->left_out[NEGATIVE_DIVISOR] = negatives;
	return true;
}

const struct term divisors_term = { compute_divisors, { ROLE(ACTUAL) },
	{ "actual is zero", "actual is negative" } };

/* Defines compute_NAME from NAME, a function of a filled actual and its
 * forecast. */
#define FOR_EACH_PAIR(name, type)                                     \
	static bool compute_##name(struct batch *batch,               \
	    const struct vector *const *of, struct vector *out)       \
	{                                                             \
		const struct number *const y = of[0]->items,          \
					   *const p = of[1]->items;   \
		void *const room = batch_vector(batch, sizeof(type)); \
		__typeof__(type) *restrict const items = room;        \
		const size_t count = batch->count;                    \
                                                                      \
		for (size_t i = 0; i < count; i++)                    \
			items[i] = y[i].kind != NUMBER_MISSING ?      \
			    name(y[i], p[i]) :                        \
			    (type){ 0 };                              \
		out->items = items;                                   \
		return true;                                          \
	}

INLINE struct amount
error(struct number actual, struct number forecast)
{
	return amount_subtract(amount_of(actual), amount_of(forecast));
}

INLINE struct amount
error_size(struct number actual, struct number forecast)
{
	return amount_abs(error(actual, forecast));
}

INLINE struct amount
square(struct number actual, struct number forecast)
{
	const struct amount e = error(actual, forecast);

	return amount_multiply(e, e);
}

INLINE struct amount
actual_size(struct number actual, struct number forecast)
{
	(void)forecast;
	return amount_abs(amount_of(actual));
}

INLINE uint128
ratio(struct number actual, struct number forecast)
{
	int64_t y, p;

	if (unlikely(!number_align(actual, forecast, &y, &p)))
		return ratio_of(error_size(actual, forecast),
		    amount_abs(amount_of(actual)));
	return ratio_of_words(
	    (uint64_t)(y < p ? p - y : y - p), (uint64_t)(y < 0 ? -y : y));
}

INLINE uint128
high_ratio(struct number actual, struct number forecast)
{
	return amount_sign(error(actual, forecast)) < 0 ?
	    ratio(actual, forecast) :
	    0;
}

INLINE uint128
symmetric(struct number actual, struct number forecast)
{
	struct amount size = error_size(actual, forecast);
	struct amount both = amount_add(
	    amount_abs(amount_of(actual)), amount_abs(amount_of(forecast)));

	if (amount_sign(both) == 0)
		return 0;
	if (amount_align(&size, &both) && both.digits <= INT64_MAX)
		return ratio_of_words(
		    (uint64_t)size.digits, (uint64_t)both.digits);
	return ratio_of(size, both);
}

FOR_EACH_PAIR(error, struct amount)
FOR_EACH_PAIR(error_size, struct amount)
FOR_EACH_PAIR(square, struct amount)
FOR_EACH_PAIR(actual_size, struct amount)
FOR_EACH_PAIR(ratio, uint128)
FOR_EACH_PAIR(high_ratio, uint128)
FOR_EACH_PAIR(symmetric, uint128)

const struct term errors_term = { compute_error,
	{ ROLE(ACTUAL), ROLE(FORECAST) } };
const struct term error_sizes_term = { compute_error_size,
	{ ROLE(ACTUAL), ROLE(FORECAST) } };
const struct term squares_term = { compute_square,
	{ ROLE(ACTUAL), ROLE(FORECAST) } };
const struct term actual_sizes_term = { compute_actual_size,
	{ ROLE(ACTUAL), ROLE(ACTUAL) } };
const struct term ratios_term = { compute_ratio,
	{ &divisors_term, ROLE(FORECAST) } };
const struct term high_ratios_term = { compute_high_ratio,
	{ &divisors_term, ROLE(FORECAST) } };
const struct term symmetric_term = { compute_symmetric,
	{ ROLE(ACTUAL), ROLE(FORECAST) } };

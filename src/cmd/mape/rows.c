/* Which rows count toward a metric, and which are bad. */

#include "cmd/mape/mape.h"

static bool
compute_paired(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	const struct number *const actuals = out->items = of[0]->items,
				   *const others = of[1]->items;
	const size_t count = batch->count;

	if (count_missing(others, count) == 0)
		return true;
	struct number *restrict const paired =
	    batch_array(batch, sizeof(*paired));

	for (size_t i = 0; i < count; i++)
		paired[i] =
		    others[i].kind != NUMBER_MISSING ? actuals[i] : others[i];
	out->items = paired;
	return true;
}

const struct kernel paired_kernel = { compute_paired,
	{ PARAMETER(0), PARAMETER(1) } };

static bool
compute_divisors(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	const struct number *const actuals = out->items = of[0]->items;
	const bool refusing_negatives = !job.using_negatives;
	const size_t count = batch->count;
	size_t zeros = 0, negatives = 0, usable = 0;

	/* The bits of a positive double are positive as an integer, too. */
	while (usable < count && actuals[usable].digits > 0)
		usable++;
	if (usable == count)
		return true;
	struct number *restrict const divisors =
	    batch_array(batch, sizeof(*divisors));

	memcpy(divisors, actuals, count * sizeof(*divisors));
	for (size_t i = usable; i < count; i++) {
		const int sign = number_sign(actuals[i]);
		const bool zero =
		    (sign == 0) & (actuals[i].kind != NUMBER_MISSING);
		const bool negative = refusing_negatives & (sign < 0);

		divisors[i].kind &= (uint16_t)(zero + negative - 1);
		zeros += zero;
		negatives += negative;
	}
	out->items = divisors;
	out->left_out[0] = zeros;
	out->left_out[NEGATIVE_DIVISOR] = negatives;
	return true;
}

const struct kernel divisors_kernel = { compute_divisors, { PARAMETER(ACTUAL) },
	{ "actual is zero", "actual is negative" } };

static bool
compute_scalable(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	const struct number *const actuals = of[0]->items;
	const struct scale *const scales = of[1]->items;
	struct number *restrict const items =
	    batch_array(batch, sizeof(*items));

	for (size_t i = 0; i < batch->count; i++)
		items[i] = scales[i].step > 0 ?
		    actuals[i] :
		    (struct number){ .kind = NUMBER_MISSING };
	out->items = items;
	return true;
}

const struct kernel scalable_kernel = { compute_scalable,
	{ PARAMETER(ACTUAL), &scales_kernel } };
const struct kernel scalable_bounded_kernel = { compute_scalable,
	{ PARAMETER(BOUNDED), &scales_kernel } };

static bool
check_weights(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	const struct number *const weights = out->items = of[0]->items;

	for (size_t i = 0; i < batch->count; i++)
		if (unlikely(number_sign(weights[i]) < 0))
			return batch_fail(batch, CELL_BAD_ROW,
			    batch->selected[i], out->column,
			    "is a negative weight; mend it, or use --skip-bad");
	return true;
}

const struct kernel weights_kernel = { check_weights, { PARAMETER(0) } };

static bool
check_order(struct batch *batch, const struct kernel_vector *const *of,
    struct kernel_vector *out)
{
	const struct number *const lows = out->items = of[0]->items;
	const struct number *const highs = of[1]->items;

	for (size_t i = 0; i < batch->count; i++)
		if (lows[i].kind != NUMBER_MISSING &&
		    highs[i].kind != NUMBER_MISSING &&
		    unlikely(number_compare(lows[i], highs[i]) > 0))
			return batch_fail(batch, CELL_BAD_ROW,
			    batch->selected[i], out->column,
			    "is above the interval's high end; give --interval the low column first, or use --skip-bad");
	return true;
}

const struct kernel interval_check_kernel = { check_order,
	{ PARAMETER(0), PARAMETER(1) } };

/* The kernels that say which rows count toward a metric, and which are bad. */

#include "cmd/mape/mape.h"

static bool
compute_paired(struct kernel_call *call)
{
	struct batch *const batch = call->batch;
	const struct number *const actuals = vector_numbers(call->inputs[0]);
	const struct number *const others = vector_numbers(call->inputs[1]);
	const size_t count = batch->count;

	call->out = *call->inputs[0];
	if (count_missing(others, count) == 0)
		return true;
	struct number *restrict const paired =
	    batch_array(batch, sizeof(*paired));

	for (size_t i = 0; i < count; i++)
		paired[i] =
		    others[i].kind != NUMBER_MISSING ? actuals[i] : others[i];
	call->out = vector_of_numbers(paired);
	return true;
}

const struct kernel paired_kernel = { "paired", compute_paired, TYPE_NUMBER,
	{ { TYPE_NUMBER, PARAMETER(0) }, { TYPE_NUMBER, PARAMETER(1) } } };

/* Leaves out zeros, and negative values unless --abs-actual is given. */
static bool
compute_divisors(struct kernel_call *call)
{
	struct batch *const batch = call->batch;
	const struct number *const actuals = vector_numbers(call->inputs[0]);
	const bool refusing_negatives = !job.using_negatives;
	const size_t count = batch->count;
	size_t zeros = 0, negatives = 0, usable = 0;

	call->out = *call->inputs[0];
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

		/* Without a branch, set the kind to 0: NUMBER_MISSING. */
		divisors[i].kind &= (uint16_t)(zero + negative - 1);
		zeros += zero;
		negatives += negative;
	}
	call->out = vector_of_numbers(divisors);
	call->left_out[0] = zeros;
	call->left_out[NEGATIVE_DIVISOR] = negatives;
	return true;
}

const struct kernel divisors_kernel = { "divisors", compute_divisors,
	TYPE_NUMBER, { { TYPE_NUMBER, PARAMETER(ACTUAL) } },
	{ "actual is zero", "actual is negative" } };

static bool
compute_scalable(struct kernel_call *call)
{
	struct batch *const batch = call->batch;
	const struct number *const actuals = vector_numbers(call->inputs[0]);
	const uint32_t *const series = vector_groups(call->inputs[1]);
	struct number *restrict const items =
	    batch_array(batch, sizeof(*items));

	for (size_t i = 0; i < batch->count; i++)
		items[i] = scale_of(series[i]).step > 0 ?
		    actuals[i] :
		    (struct number){ .kind = NUMBER_MISSING };
	call->out = vector_of_numbers(items);
	return true;
}

const struct kernel scalable_kernel = {
	"scalable", compute_scalable, TYPE_NUMBER,
	{ { TYPE_NUMBER, PARAMETER(ACTUAL) }, { TYPE_GROUP, &series_kernel } }
};
const struct kernel scalable_bounded_kernel = {
	"scalable bounded", compute_scalable, TYPE_NUMBER,
	{ { TYPE_NUMBER, PARAMETER(BOUNDED) }, { TYPE_GROUP, &series_kernel } }
};

static bool
is_filled(const struct vector *numbers, size_t i)
{
	return numbers != NULL &&
	    vector_numbers(numbers)[i].kind != NUMBER_MISSING;
}

static bool
compute_unscaled(struct kernel_call *call)
{
	const uint32_t *const series = vector_groups(call->inputs[0]);

	for (size_t i = 0; i < call->batch->count; i++)
		call->left_out[0] += scale_of(series[i]).step == 0 &&
		    (is_filled(call->inputs[1], i) ||
			is_filled(call->inputs[2], i));
	return true;
}

const struct kernel unscaled_kernel = { "unscaled", compute_unscaled, TYPE_NONE,
	{ { TYPE_GROUP, &series_kernel },
	    { TYPE_NUMBER, PARAMETER(0), .optional = true },
	    { TYPE_NUMBER, PARAMETER(1), .optional = true } } };

static bool
check_weights(struct kernel_call *call)
{
	struct batch *const batch = call->batch;
	const struct number *const weights = vector_numbers(call->inputs[0]);

	call->out = *call->inputs[0];
	for (size_t i = 0; i < batch->count; i++)
		if (unlikely(number_sign(weights[i]) < 0))
			return batch_fail(batch, CELL_BAD_ROW,
			    batch->selected[i], call->column,
			    "is a negative weight; correct it, or use --skip-bad");
	return true;
}

const struct kernel weights_kernel = { "weights", check_weights, TYPE_NUMBER,
	{ { TYPE_NUMBER, PARAMETER(0) } } };

static bool
check_order(struct kernel_call *call)
{
	struct batch *const batch = call->batch;
	const struct number *const lows = vector_numbers(call->inputs[0]);
	const struct number *const highs = vector_numbers(call->inputs[1]);

	call->out = *call->inputs[0];
	for (size_t i = 0; i < batch->count; i++)
		if (lows[i].kind != NUMBER_MISSING &&
		    highs[i].kind != NUMBER_MISSING &&
		    unlikely(number_compare(lows[i], highs[i]) > 0))
			return batch_fail(batch, CELL_BAD_ROW,
			    batch->selected[i], call->column,
			    "is above the interval's high end; give --interval the low column first, or use --skip-bad");
	return true;
}

const struct kernel interval_check_kernel = { "interval", check_order,
	TYPE_NUMBER,
	{ { TYPE_NUMBER, PARAMETER(0) }, { TYPE_NUMBER, PARAMETER(1) } } };

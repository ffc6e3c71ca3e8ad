#include "stat/forecast.h"
#include "base/memory.h"
#include "stat/select.h"

struct further {
	uint64_t pairs;
	struct ratio_sum over, symmetric; /* over: the forecast was too high */
	struct sum errors, sizes, squares, actuals;
	struct buffer ratios;
};

uint128
error_ratio_unlike(struct number actual, struct number forecast)
{
	const struct amount y = amount_of(actual);

	return ratio_of(
	    amount_abs(amount_subtract(y, amount_of(forecast))), amount_abs(y));
}

static uint128
symmetric_ratio(struct amount size, struct amount y, struct amount p)
{
	struct amount both = amount_add(amount_abs(y), amount_abs(p));

	if (amount_sign(both) == 0)
		return 0;
	if (amount_align(&size, &both) && both.digits <= INT64_MAX)
		return ratio_of_words(
		    (uint64_t)size.digits, (uint64_t)both.digits);
	return ratio_of(size, both);
}

void
score_add_further(struct score *score, unsigned measures, struct number actual,
    struct number forecast, const uint128 *ratio)
{
	const struct amount y = amount_of(actual), p = amount_of(forecast);
	const struct amount error = amount_subtract(y, p),
			    size = amount_abs(error);

	if (score->further == NULL)
		score->further = allocate(1, sizeof(struct further));
	struct further *const further = score->further;

	further->pairs++;
	if (ratio != NULL && measures & MEASURE_BIT(MEASURE_MDAPE))
		buffer_add_bytes(&further->ratios, ratio, sizeof(*ratio));
	if (ratio != NULL && amount_sign(error) < 0)
		ratio_add(&further->over, *ratio);
	if (measures & MEASURE_BIT(MEASURE_SMAPE))
		ratio_add(&further->symmetric, symmetric_ratio(size, y, p));
	if (measures & (MEASURE_BIT(MEASURE_WAPE) | MEASURE_BIT(MEASURE_MAE)))
		sum_add_amount(&further->sizes, size);
	if (measures & MEASURE_BIT(MEASURE_WAPE))
		sum_add_amount(&further->actuals, amount_abs(y));
	if (measures & MEASURE_BIT(MEASURE_RMSE))
		sum_add_amount(
		    &further->squares, amount_multiply(error, error));
	if (measures & MEASURE_BIT(MEASURE_ME))
		sum_add_amount(&further->errors, error);
}

static bool
ratio_less(const union ranked *a, const union ranked *b)
{
	return a->ratio < b->ratio;
}

static void
median_ratio(const struct score *score, struct figure *figure)
{
	union ranked *const items = buffer_items(&score->further->ratios);
	struct ratio_sum middle = { 0 };

	select_pair(items, score->rows, (score->rows - 1) / 2, ratio_less);
	ratio_add(&middle, items[(score->rows - 1) / 2].ratio);
	ratio_add(&middle, items[score->rows / 2].ratio);
	ratio_mean(&middle, NULL, 2, 100, figure);
}

static bool
quotient(const struct sum *sum, struct amount divisor, struct figure *figure)
{
	figure_set(figure, sum_total(sum));
	figure_divide(figure, divisor);
	return amount_sign(divisor) != 0;
}

bool
score_figure(
    const struct score *score, enum measure measure, struct figure *figure)
{
	const struct further *const further = score->further;

	if (measure <= MEASURE_MPE ? score->rows == 0 : further == NULL)
		return false;
	switch (measure) {
	case MEASURE_MAPE:
		ratio_mean(&score->ratios, NULL, score->rows, 100, figure);
		return true;
	case MEASURE_MDAPE:
		median_ratio(score, figure);
		return true;
	case MEASURE_MPE:
		ratio_mean(
		    &score->ratios, &further->over, score->rows, 100, figure);
		return true;
	case MEASURE_SMAPE:
		ratio_mean(
		    &further->symmetric, NULL, further->pairs, 200, figure);
		return true;
	case MEASURE_WAPE:
		return quotient(&further->sizes,
		    amount_multiply(
			sum_total(&further->actuals), amount_exact(1, 2)),
		    figure);
	case MEASURE_MAE:
		return quotient(
		    &further->sizes, amount_exact(further->pairs, 0), figure);
	case MEASURE_RMSE:
		quotient(
		    &further->squares, amount_exact(further->pairs, 0), figure);
		figure->root = true;
		return true;
	default:
		return quotient(
		    &further->errors, amount_exact(further->pairs, 0), figure);
	}
}

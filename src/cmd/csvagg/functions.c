/* The functions that csvagg offers, and finding one by its name. */

#include "cmd/csvagg/csvagg.h"
#include "query/agg/library.h"

#define MAX_PERCENT_DECIMALS 15

const struct metric row_count = { "count", &count_rows_aggregate, ROUND_NOT };

/* p90 stands for every percentile. */
const struct metric functions[MAX_FUNCTIONS] = {
	{ "count", &count_texts_aggregate, ROUND_NOT, 0,
	    { { PARAMETER(TEXTS) } } },
	{ "sum", &sum_aggregate, ROUND_HALF_AWAY, ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "mean", &mean_aggregate, ROUND_HALF_AWAY, ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "prod", &product_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(NUMBERS) } } },
	{ "min", &min_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(QUANTITIES) } } },
	{ "max", &max_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(QUANTITIES) } } },
	{ "sd", &sample_sd_aggregate, ROUND_HALF_AWAY, ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "psd", &population_sd_aggregate, ROUND_HALF_AWAY, ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "cv", &population_cv_aggregate, ROUND_HALF_AWAY, ADDS,
	    { { PARAMETER(NUMBERS) } } },
	{ "median", &percentile_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(NUMBERS) } }, 50 },
	{ "p90", &percentile_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(NUMBERS) } }, 90 },
	{ "first", &first_aggregate, ROUND_NOT, NEEDS_ORDER,
	    { { PARAMETER(SPELLINGS) } } },
	{ "last", &last_aggregate, ROUND_NOT, NEEDS_ORDER,
	    { { PARAMETER(SPELLINGS) } } },
	{ "distinct", &count_distinct_aggregate, ROUND_NOT, 0,
	    { { PARAMETER(TEXTS) } } },
	{ "corr", &correlation_aggregate, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { PARAMETER(PARTNER), PARAMETER(NUMBERS) } } },
	{ "slope", &slope_aggregate, ROUND_HALF_AWAY, TAKES_PAIRS,
	    { { PARAMETER(PARTNER), PARAMETER(NUMBERS) } } },
};

/* These take an expression's results as they are, with all their digits. */
static const struct metric computed_variants[] = {
	{ "sum", &computed_sum_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(RESULTS) } } },
	{ "mean", &computed_mean_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(RESULTS) } } },
	{ "min", &computed_min_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(RESULTS) } } },
	{ "max", &computed_max_aggregate, ROUND_HALF_AWAY, 0,
	    { { PARAMETER(RESULTS) } } },
};

static const struct metric sample_cv = { "cv", &sample_cv_aggregate,
	ROUND_HALF_AWAY, ADDS, { { PARAMETER(NUMBERS) } } };

const struct metric *
variant_for(const struct aggregate_call *call, bool sample)
{
	const struct metric *const function = call->function;

	if (sample && function->aggregate == &population_cv_aggregate)
		return &sample_cv;
	for (size_t i = 0; i < LENGTH(computed_variants); i++)
		if (call->argument.program != NULL &&
		    strcmp(function->name, computed_variants[i].name) == 0)
			return &computed_variants[i];
	return function;
}

static bool
parse_percentile(struct text name, struct number *percent)
{
	struct numeral numeral;

	if (!text_take_word(&name, "p") ||
	    !numeral_parse_plain(name, &numeral) || !is_digit(name.data[0]) ||
	    numeral.scale < 0 || numeral.scale > MAX_PERCENT_DECIMALS)
		return false;
	*percent = number_from_numeral(&numeral);
	return number_compare(*percent, number_whole(100)) <= 0;
}

bool
find_aggregate(struct text name, struct aggregate_call *call)
{
	name = trim_spaces(name);
	if (text_is_word(name, "avg"))
		name = text_of("mean");
	call->spelling = name;
	if (parse_percentile(name, &call->percent))
		name = text_of("p90");
	for (call->function = functions; call->function->name != NULL;
	     call->function++)
		if (text_is_word(name, call->function->name))
			return true;
	return false;
}

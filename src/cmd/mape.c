/* mape: how far forecasts are from actual values. */

#include "base/memory.h"
#include "cell/values.h"
#include "cli/command.h"
#include "run/tool.h"
#include "stat/forecast.h"
#include "summary/report.h"

/* In the order of enum measure. */
static const char *const measure_names[] = { "mape", "mdape", "mpe", "smape",
	"wape", "mae", "rmse", "me", "rows", "skipped", NULL };

/* The measures that divide by the actual, or count the rows that allow it. */
#define BY_ACTUAL                                                  \
	(MEASURE_BIT(MEASURE_MAPE) | MEASURE_BIT(MEASURE_MDAPE) |  \
	    MEASURE_BIT(MEASURE_MPE) | MEASURE_BIT(MEASURE_ROWS) | \
	    MEASURE_BIT(MEASURE_SKIPPED))

static const char *actual_name, *forecast_names;
static struct picks picks;
static bool using_negatives;

static const struct option_spec options[] = {
	{ 'a', "actual", "COLUMN", "the actual values", ARG_COLUMNS,
	    .text = &actual_name },
	{ 'f', "forecast", "LIST", "the forecasts, one column or several",
	    ARG_COLUMNS, .text = &forecast_names },
	{ 'm', "metric", "LIST", "the figures to print, from:", ARG_PICKS,
	    .picks = &picks, .choices = measure_names },
	{ 0, "abs-actual", NULL,
	    "use negative actuals too, dividing by their size", ARG_NONE,
	    .flag = &using_negatives },
	{ 0 },
};

static const struct command command = {
	.name = "mape",
	.summary =
	    "Print the mean absolute percentage error of forecasts in a CSV table.",
	.example = "mape -a actual_moves -f predicted_moves data.csv",
	.operands = "[FILE]...",
	.options = options,
	.shared_options = { metric_options },
};

enum use {
	USE_RATIO,
	USE_ZERO,
	USE_NEGATIVE,
	USE_MISSING
};

struct forecast {
	const struct number *values;
	uint128 *ratios; /* zero unless the row's use is USE_RATIO */
};

struct scratch {
	struct grouping grouping;
	const struct number *actuals;
	struct forecast *forecasts;
	unsigned char *uses;
	size_t counts[USE_MISSING + 1];
};

static struct groups groups;
static struct list actual, forecasts;
static unsigned measures;
static struct score *scores; /* by group, then by forecast */
static uint64_t *group_rows;
static size_t scores_capacity, group_rows_capacity, negatives;

static bool
name_starts(struct text name, const char *word)
{
	name = trim_spaces(name);
	return text_take_word(&name, word);
}

static bool
look_swapped(struct text first, struct text second)
{
	return name_starts(first, "forecast") || name_starts(first, "pred") ||
	    (name_starts(second, "actual") && !name_starts(first, "actual"));
}

static bool
bind(struct header *header)
{
	if (!groups_bind(&groups, header, reporting.groups) ||
	    !list_bind_one(&actual, header, actual_name, "-a") ||
	    !list_bind(&forecasts, header, forecast_names, NULL) ||
	    !list_complete_pair(
		&actual, &forecasts, header, "-a ACTUAL and -f FORECAST"))
		return false;
	if (actual_name == NULL && forecast_names == NULL &&
	    look_swapped(actual.items[0].name, forecasts.items[0].name))
		return header_complain(header,
		    "the first column, \"%s\", would be taken for the "
		    "actual values; name the columns with -a and -f",
		    SHOW(actual.items[0].name));
	return true;
}

static void
find_uses(struct scratch *s, size_t count)
{
	const struct number *const actuals = s->actuals;
	const unsigned char below_zero =
	    using_negatives ? USE_RATIO : USE_NEGATIVE;
	const unsigned char by_sign[] = { below_zero, USE_ZERO, USE_RATIO };
	unsigned char *const uses = s->uses;

	for (size_t i = 0; i < count; i++)
		uses[i] = by_sign[number_sign(actuals[i]) + 1] |
		    (actuals[i].kind == NUMBER_MISSING) * USE_MISSING;
	for (size_t f = 0; f < forecasts.count; f++) {
		const struct number *const values = s->forecasts[f].values;

		for (size_t i = 0; i < count; i++)
			uses[i] |=
			    (values[i].kind == NUMBER_MISSING) * USE_MISSING;
	}
	memset(s->counts, 0, sizeof(s->counts));
	for (size_t i = 0; i < count; i++)
		if (uses[i] != USE_RATIO)
			s->counts[uses[i]]++;
}

static bool
map(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;
	const size_t count = batch->count;

	if (s->forecasts == NULL)
		s->forecasts = allocate(forecasts.count, sizeof(*s->forecasts));
	if ((s->actuals = read_numbers(
		 batch, actual.items[0].column, STRICT)) == NULL)
		return false;
	for (size_t f = 0; f < forecasts.count; f++)
		if ((s->forecasts[f].values = read_numbers(
			 batch, forecasts.items[f].column, STRICT)) == NULL)
			return false;
	s->uses = batch_vector(batch, 1);
	find_uses(s, count);
	for (size_t f = 0; f < forecasts.count; f++) {
		const struct number *const values = s->forecasts[f].values;
		uint128 *const ratios = batch_vector(batch, sizeof(*ratios));

		for (size_t i = 0; i < count; i++)
			ratios[i] =
			    s->uses[i] == USE_RATIO && measures & BY_ACTUAL ?
			    error_ratio(s->actuals[i], values[i]) :
			    0;
		s->forecasts[f].ratios = ratios;
	}
	return groups_map(&groups, batch, &s->grouping);
}

static void
add_forecast(const struct scratch *s, size_t f, size_t count)
{
	const struct forecast forecast = s->forecasts[f];
	const uint32_t *const ids = s->grouping.ids;
	const unsigned char *const uses = s->uses;
	const size_t width = forecasts.count;
	struct score *const column = scores + f;

	for (size_t i = 0; i < count; i++) {
		struct score *const score = &column[ids[i] * width];

		ratio_add(&score->ratios, forecast.ratios[i]);
		score->rows += uses[i] == USE_RATIO;
	}
	for (size_t i = 0; measures & FURTHER_MEASURES && i < count; i++)
		if (uses[i] != USE_MISSING)
			score_add_further(&column[ids[i] * width], measures,
			    s->actuals[i], forecast.values[i],
			    uses[i] == USE_RATIO ? &forecast.ratios[i] : NULL);
}

static bool
commit(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;
	const uint32_t *const ids = groups_commit(&groups, batch, &s->grouping);

	ENLARGE(
	    scores, scores_capacity, groups_count(&groups) * forecasts.count);
	for (size_t f = 0; f < forecasts.count; f++)
		add_forecast(s, f, batch->count);
	if (measures & MEASURE_BIT(MEASURE_SKIPPED)) {
		ENLARGE(group_rows, group_rows_capacity, groups_count(&groups));
		for (size_t i = 0; i < batch->count; i++)
			group_rows[ids[i]]++;
	}
	tally_unused("missing value", s->counts[USE_MISSING]);
	if (measures & BY_ACTUAL) {
		negatives += s->counts[USE_NEGATIVE];
		tally_unused("actual is zero", s->counts[USE_ZERO]);
		tally_unused("actual is negative", s->counts[USE_NEGATIVE]);
	}
	return true;
}

static bool
has_any_figure(void)
{
	struct figure figure;

	for (size_t m = 0; m < picks.count; m++)
		for (size_t i = 0;
		     picks.items[m] < MEASURE_ROWS && i < scores_capacity; i++)
			if (score_figure(&scores[i],
				(enum measure)picks.items[m], &figure))
				return true;
	return measures % MEASURE_BIT(MEASURE_ROWS) == 0; /* counts alone */
}

static void
report_score(uint32_t group, size_t f)
{
	const struct score *const score = &scores[group * forecasts.count + f];
	struct figure figure;

	report_group(&groups, group);
	if (forecasts.plural)
		report_text(forecasts.items[f].name);
	for (size_t m = 0; m < picks.count; m++) {
		const enum measure measure = (enum measure)picks.items[m];

		if (measure == MEASURE_ROWS)
			report_count(score->rows);
		else if (measure == MEASURE_SKIPPED)
			report_count(group_rows[group] - score->rows);
		else
			report_figure(score_figure(score, measure, &figure) ?
				&figure :
				NULL);
		if (m == 0)
			report_judge();
	}
	report_row();
}

static _Noreturn void
report(void)
{
	const uint32_t *const order = groups_sorted(&groups);

	if (negatives > 0)
		warning(
		    "left out %zu row%s with a negative actual; --abs-actual uses them",
		    negatives, PLURAL(negatives));
	ENLARGE(scores, scores_capacity, forecasts.count);
	ENLARGE(group_rows, group_rows_capacity, 1);
	if (!has_any_figure())
		die_no_figure("no row has %s and a forecast",
		    measures & BY_ACTUAL ? "an actual value above zero" :
					   "a usable actual value");
	report_group_headings(&groups);
	if (forecasts.plural)
		report_heading(text_of("forecast"));
	for (size_t m = 0; m < picks.count; m++)
		report_heading(text_of(measure_names[picks.items[m]]));
	report_start(
	    groups.columns.count == 0 && !forecasts.plural && picks.count == 1);
	for (size_t i = 0; i < groups_count(&groups); i++)
		for (size_t f = 0; f < forecasts.count; f++)
			report_score(order[i], f);
	report_finish();
}

int
main(int argc, char **argv)
{
	static const struct tool tool = { .map = map,
		.commit = commit,
		.scratch_size = sizeof(struct scratch),
		.skips_empty_rows = true,
		.minds_totals = true };
	static struct table table;
	const struct words files = parse_command(&command, argc, argv);

	picks.count = MAX(picks.count, 1); /* the first pick is mape already */
	for (size_t m = 0; m < picks.count; m++)
		measures |= MEASURE_BIT(picks.items[m]);
	check_limits();
	output_may_be_bare(reporting.groups == NULL && picks.count == 1);
	open_input(&table, files, bind);
	run(&table, &tool);
	report();
}

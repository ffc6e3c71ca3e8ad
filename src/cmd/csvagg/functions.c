#include "cmd/csvagg/aggregate.h"
#include "stat/moments.h"
#include "stat/select.h"
#include "stat/sum.h"
#include "summary/report.h"
#include "value/format.h"

struct total {
	struct sum sum;
	uint64_t count;
};

/* A zeroed one is missing, as a number and as a date. */
union extreme {
	struct number number;
	struct date date;
};

static bool
report_nothing(void)
{
	report_figure(NULL);
	return false;
}

static bool
report_rounded(const struct figure *figure)
{
	if (fixed_decimals == NONE)
		format_real(report_value(), figure_to_double(figure), '.');
	else
		figure_format(report_value(), figure, fixed_decimals);
	return true;
}

static bool
report_exact(struct amount amount)
{
	struct figure figure;

	if (fixed_decimals == NONE) {
		format_amount(report_value(), &amount, '.');
		return true;
	}
	figure_set(&figure, amount);
	return report_rounded(&figure);
}

static void
add_rows(struct aggregate *a, const struct cells *cells, const uint32_t *groups,
    size_t count)
{
	uint64_t *const counts = a->states;

	(void)cells;
	for (size_t i = 0; i < count; i++) {
		__builtin_prefetch(
		    &counts[groups[MIN(i + PREFETCH_AHEAD, count - 1)]]);
		counts[groups[i]]++;
	}
}

static void
add_filled(struct aggregate *a, const struct cells *cells,
    const uint32_t *groups, size_t count)
{
	uint64_t *const counts = a->states;

	for (size_t i = 0; i < count; i++)
		counts[groups[i]] += cells_text(cells, i).len > 0;
}

static void
add_distinct(struct aggregate *a, const struct cells *cells,
    const uint32_t *groups, size_t count)
{
	static struct buffer key;
	uint64_t *const counts = a->states;

	for (size_t i = 0; i < count; i++) {
		const uint32_t known = a->distinct.count;

		key.len = 0;
		buffer_add_bytes(&key, &groups[i], sizeof(*groups));
		buffer_add_padded(&key, cells_text(cells, i));
		if (key.len > sizeof(*groups))
			counts[groups[i]] +=
			    keyset_add(&a->distinct, buffer_text(&key),
				keyset_hash(buffer_text(&key))) == known;
	}
}

static bool
report_counted(const struct aggregate *a, void *state)
{
	const uint64_t *const count = state;

	(void)a;
	report_count(*count);
	return true;
}

static void
add_totals(struct aggregate *a, const struct cells *cells,
    const uint32_t *groups, size_t count)
{
	struct total *const totals = a->states;
	const struct number *const numbers = cells->numbers;

	for (size_t i = 0; i < count; i++) {
		__builtin_prefetch(
		    &totals[groups[MIN(i + PREFETCH_AHEAD, count - 1)]]);
		sum_add(&totals[groups[i]].sum, numbers[i]);
		totals[groups[i]].count += numbers[i].kind != NUMBER_MISSING;
	}
}

static bool
report_sum(const struct aggregate *a, void *state)
{
	const struct total *const total = state;

	(void)a;
	return total->count == 0 ? report_nothing() :
				   report_exact(sum_total(&total->sum));
}

static bool
report_mean(const struct aggregate *a, void *state)
{
	const struct total *const total = state;
	struct figure figure;

	(void)a;
	if (total->count == 0)
		return report_nothing();
	figure_set(&figure, sum_total(&total->sum));
	figure_divide(&figure, amount_exact(total->count, 0));
	return report_rounded(&figure);
}

static void
add_extremes(struct aggregate *a, const struct cells *cells,
    const uint32_t *groups, size_t count)
{
	union extreme *const extremes = a->states;
	const int side = a->function->variant ? 1 : -1;

	if (cells->type != TYPE_UNKNOWN)
		a->type = cells->type;
	for (size_t i = 0; i < count; i++) {
		union extreme *const e = &extremes[groups[i]];

		if (cells->type == TYPE_DATE) {
			if (cells->dates[i].grain != GRAIN_MISSING &&
			    (e->date.grain == GRAIN_MISSING ||
				date_compare(cells->dates[i], e->date) == side))
				e->date = cells->dates[i];
		} else if (cells->numbers[i].kind != NUMBER_MISSING &&
		    (e->number.kind == NUMBER_MISSING ||
			number_compare(cells->numbers[i], e->number) == side))
			e->number = cells->numbers[i];
	}
}

static bool
report_extreme(const struct aggregate *a, void *state)
{
	const union extreme *const e = state;

	if (a->type == TYPE_DATE ? e->date.grain == GRAIN_MISSING :
				   e->number.kind == NUMBER_MISSING)
		return report_nothing();
	if (a->type != TYPE_DATE)
		return report_exact(amount_of(e->number));
	date_format(report_value(), e->date);
	return true;
}

static void
add_moments(struct aggregate *a, const struct cells *cells,
    const uint32_t *groups, size_t count)
{
	struct moments *const moments = a->states;

	for (size_t i = 0; i < count; i++)
		moments_add(&moments[groups[i]], cells->numbers[i]);
}

static bool
report_deviation(const struct aggregate *a, void *state)
{
	const struct moments *const moments = state;
	const bool sample = a->function->variant;
	struct figure figure;

	if (moments->count <= sample)
		return report_nothing();
	moments_deviation(moments, sample, &figure);
	return report_rounded(&figure);
}

static void
add_values(struct aggregate *a, const struct cells *cells,
    const uint32_t *groups, size_t count)
{
	struct buffer *const kept = a->states;

	for (size_t i = 0; i < count; i++)
		if (cells->numbers[i].kind != NUMBER_MISSING)
			buffer_add_bytes(&kept[groups[i]], &cells->numbers[i],
			    sizeof(union ranked));
}

static bool
report_quantile(const struct aggregate *a, void *state)
{
	const struct buffer *const kept = state;
	struct figure figure;

	if (kept->len == 0)
		return report_nothing();
	figure_set(&figure,
	    percentile(buffer_items(kept), kept->len / sizeof(union ranked),
		a->percent));
	return report_rounded(&figure);
}

static void
add_texts(struct aggregate *a, const struct cells *cells,
    const uint32_t *groups, size_t count)
{
	struct buffer *const kept = a->states;
	const bool last = a->function->variant;

	for (size_t i = 0; i < count; i++)
		if (cells_text(cells, i).len > 0 &&
		    (last || kept[groups[i]].len == 0)) {
			kept[groups[i]].len = 0;
			buffer_add_padded(
			    &kept[groups[i]], cells_text(cells, i));
		}
}

static bool
report_kept_text(const struct aggregate *a, void *state)
{
	const struct buffer *const kept = state;

	(void)a;
	report_text(buffer_text(kept));
	return kept->len > 0;
}

const struct function row_count = { "count", INPUT_NOTHING, sizeof(uint64_t),
	add_rows, report_counted, false };
const struct function quantile = { "median", INPUT_NUMBERS,
	sizeof(struct buffer), add_values, report_quantile, false };

const struct function functions[] = {
	{ "count", INPUT_TEXTS, sizeof(uint64_t), add_filled, report_counted,
	    false },
	{ "sum", INPUT_NUMBERS, sizeof(struct total), add_totals, report_sum,
	    false },
	{ "mean", INPUT_NUMBERS, sizeof(struct total), add_totals, report_mean,
	    false },
	{ "min", INPUT_ORDERED, sizeof(union extreme), add_extremes,
	    report_extreme, false },
	{ "max", INPUT_ORDERED, sizeof(union extreme), add_extremes,
	    report_extreme, true },
	{ "psd", INPUT_NUMBERS, sizeof(struct moments), add_moments,
	    report_deviation, false },
	{ "sd", INPUT_NUMBERS, sizeof(struct moments), add_moments,
	    report_deviation, true },
	{ "first", INPUT_VALUES, sizeof(struct buffer), add_texts,
	    report_kept_text, false },
	{ "last", INPUT_VALUES, sizeof(struct buffer), add_texts,
	    report_kept_text, true },
	{ "distinct", INPUT_TEXTS, sizeof(uint64_t), add_distinct,
	    report_counted, false },
	{ 0 },
};

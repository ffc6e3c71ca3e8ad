/* The checks on whether drawdown's values are what its options say they are. */

#include "lib/base/memory.h"
#include "query/check/checks.h"

#define YEAR_DAYS 365.25

/* The dates of the first group's values, which show how often rows come. */
struct pace {
	int64_t first, last; /* in seconds */
	size_t count;
};

static void
follow_pace(struct pace *pace, const struct checked_rows *rows, size_t i)
{
	const struct instant time = rows->times[i];

	if (rows->groups[i] != 0 || time.grain == GRAIN_NUMBER)
		return;
	pace->first =
	    pace->count == 0 ? time.whole : MIN(pace->first, time.whole);
	pace->last =
	    pace->count++ == 0 ? time.whole : MAX(pace->last, time.whole);
}

static double
days_spanned(const struct pace *pace)
{
	return (double)(pace->last - pace->first) / DAY_SECONDS;
}

static bool
has_times(const struct check_subject *subject)
{
	return subject->time->columns.count > 0;
}

static const struct number *
values_of(const struct check_subject *subject, const struct checked_rows *rows,
    size_t index)
{
	return vector_numbers(
	    &rows->calls[subject->summary->series->values[index]].out);
}

static const struct list_item *
value_column(const struct check_subject *subject, size_t index)
{
	return &subject->summary->spec.value_columns->items[index];
}

/* The first values of one value column. */
struct value_sample {
	double total_size;
	size_t count, negatives;
	bool percent; /* some cell has a percent sign */
	struct pace pace;
};

struct value_samples {
	struct value_sample *columns;
};

static bool
start_samples(void *state, const struct check_subject *subject)
{
	struct value_samples *const s = state;

	if (subject->guesses_returns_unit || subject->guesses_levels)
		s->columns = allocate(
		    summary_value_count(subject->summary), sizeof(*s->columns));
	return s->columns != NULL;
}

/*
 * Returns the mean size above which returns are unlikely to be fractions. Even
 * crypto-currencies move less than 10% on an average day, and 20% in a month.
 */
static double
largest_likely_size(const struct value_sample *s)
{
	const double days = s->pace.count >= 3 ?
	    days_spanned(&s->pace) / (double)(s->pace.count - 1) :
	    INFINITY;

	if (days <= 3 && s->count >= 20)
		return 0.1;
	if (days <= 45)
		return 0.2;
	return s->count >= 5 ? 0.25 : 2;
}

static void
judge_sample(const struct value_sample *s, const struct check_subject *subject,
    size_t index)
{
	const char *const file = subject->table->source.name.text;
	const struct text name = value_column(subject, index)->name;

	if (subject->guesses_returns_unit && !s->percent &&
	    s->total_size > largest_likely_size(s) * (double)s->count)
		doubt(DOUBT_RETURNS_UNIT,
		    "%s: column %s: the returns were read as fractions, and so average %.0f%% in size",
		    file, SHOW(name), 100 * s->total_size / (double)s->count);
	if (subject->guesses_levels && s->negatives >= 2 &&
	    8 * s->negatives >= s->count)
		doubt(DOUBT_NOT_LEVELS,
		    "%s: column %s was read as levels, such as prices, but %zu of its first %zu values are negative",
		    file, SHOW(name), s->negatives, s->count);
}

static void
sample_values(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	const struct value_samples *const all = state;

	for (size_t v = 0; v < summary_value_count(subject->summary); v++) {
		const struct number *const values = values_of(subject, rows, v);
		struct value_sample *const s = &all->columns[v];

		for (size_t i = 0;
		     i < rows->batch->count && s->count < EARLY_ROW_COUNT;
		     i++) {
			if (values[i].kind == NUMBER_MISSING)
				continue;
			s->total_size += fabs(number_to_double(values[i]));
			s->negatives += number_sign(values[i]) < 0;
			s->percent |= values[i].percent != 0;
			if (has_times(subject))
				follow_pace(&s->pace, rows, i);
			if (++s->count == EARLY_ROW_COUNT)
				judge_sample(s, subject, v);
		}
	}
}

static void
finish_samples(void *state, const struct check_subject *subject)
{
	const struct value_samples *const all = state;

	for (size_t v = 0; v < summary_value_count(subject->summary); v++)
		judge_sample(&all->columns[v], subject, v);
}

const struct check series_values_check = { sizeof(struct value_samples),
	start_samples, sample_values, finish_samples };

static bool
has_percent_returns(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->percent_returns;
}

/* Kenneth French's data library, among others, writes -99.99 for no value. */
static void
find_missing_code(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	const struct number code = {
		.digits = -9999, .scale = 2, .kind = NUMBER_EXACT
	};
	struct batch *const batch = rows->batch;

	(void)state;
	for (size_t v = 0; v < summary_value_count(subject->summary); v++) {
		const struct number *const values = values_of(subject, rows, v);
		const size_t column = value_column(subject, v)->column;

		for (size_t i = 0; i < batch->count; i++)
			if (unlikely(number_compare(values[i], code) == 0) &&
			    !has_doubted(DOUBT_MISSING_CODE) &&
			    !text_has(
				cell_text(batch, batch->selected[i], column),
				'%'))
				doubt_at_row(batch, batch->selected[i],
				    DOUBT_MISSING_CODE,
				    "%s was read as a loss of almost everything, but is a common code for a missing value",
				    batch_location(
					batch, batch->selected[i], column));
	}
}

const struct check missing_code_check = { 0, has_percent_returns,
	find_missing_code };

static bool
counts_rows_per_year(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->per_year > 0 && has_times(subject) &&
	    subject->time->ordering != ORDERING_INPUT;
}

static void
follow_dates(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	const struct number *const values = values_of(subject, rows, 0);

	for (size_t i = 0; i < rows->batch->count; i++)
		if (values[i].kind != NUMBER_MISSING)
			follow_pace(state, rows, i);
}

static void
check_per_year(void *state, const struct check_subject *subject)
{
	const struct pace *const pace = state;
	const double days = days_spanned(pace),
		     stated = (double)subject->per_year;

	if (days < 28)
		return;
	const double shown = (double)(pace->count - 1) * YEAR_DAYS / days;

	if (shown > 3 * stated || stated > 3 * shown)
		doubt(DOUBT_PER_YEAR,
		    "%s: the dates show about %.*f rows a year, against --per-year=%zu",
		    subject->table->source.name.text, shown < 1, shown,
		    subject->per_year);
}

const struct check per_year_check = { sizeof(struct pace), counts_rows_per_year,
	follow_dates, check_per_year };

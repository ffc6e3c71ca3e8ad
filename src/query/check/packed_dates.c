/*
 * The check for a time column whose numbers are really dates, such as 30012025
 * or 202312. As numbers, those may be in the wrong order or too far apart.
 */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/date/date_guess.h"
#include "lib/date/date_parse.h"
#include "query/check/checks.h"

/* The sample counts changes of time, since many rows may share a date. */
#define SAMPLED_TIMES 1000

struct sampled_time {
	struct instant number;
	struct text cell;
};

struct packed_dates {
	uint32_t formats; /* those that read every cell so far */
	struct sampled_time *times;
	size_t count;
	const char *location; /* of the first */
};

static bool
start(void *state, const struct check_subject *subject)
{
	struct packed_dates *const s = state;

	s->formats = ALL_COMMON_FORMATS;
	return may_have_numeric_times(subject) &&
	    !date_settings.keeps_numbers &&
	    (subject->time->ordering != ORDERING_INPUT ||
		subject->measures_lengths);
}

static struct date
date_of(const struct packed_dates *s, size_t format, size_t index)
{
	struct date date;

	common_format_read(format, s->times[index].cell, &date);
	return date;
}

/* Counts the steps that go against the main direction of the rows. */
static size_t
count_reversals(const struct packed_dates *s, size_t format)
{
	size_t rises = 0;

	for (size_t i = 1; i < s->count; i++)
		rises += date_compare(date_of(s, format, i),
			     date_of(s, format, i - 1)) > 0;
	return MIN(rises, s->count - 1 - rises);
}

/* 010224 reads in several ways. The likeliest leave the rows best in order. */
static uint32_t
likeliest_formats(const struct packed_dates *s)
{
	size_t fewest = SIZE_MAX;
	uint32_t best = 0;

	for (size_t format = 0; format < COMMON_FORMATS; format++) {
		if ((s->formats >> format & 1) == 0)
			continue;
		const size_t reversals = count_reversals(s, format);

		if (reversals < fewest)
			best = 0;
		if (reversals <= fewest) {
			best |= UINT32_C(1) << format;
			fewest = reversals;
		}
	}
	return best;
}

/* Counts the months, or the days or shorter units, that the format spells. */
static int64_t
count_units(struct date date)
{
	const struct civil civil = civil_from_days(date_day(date));

	return date.grain == GRAIN_MONTH ?
	    civil.year * 12 + civil.month :
	    floor_divide(date.seconds, date_span(date));
}

/* The times must be sorted as numbers. */
static bool
changes_result(const struct packed_dates *s, size_t format, bool lengths)
{
	for (size_t i = 1; i < s->count; i++) {
		const int64_t step = count_units(date_of(s, format, i)) -
		    count_units(date_of(s, format, i - 1));

		if (step < 0 ||
		    (lengths &&
			step !=
			    s->times[i].number.whole -
				s->times[i - 1].number.whole))
			return true;
	}
	return false;
}

static int
compare_numbers(const void *left, const void *right)
{
	const struct sampled_time *const a = left, *const b = right;

	return instant_compare(a->number, b->number);
}

/*
 * Ends the sampling. Returns the cause of the doubt, or NULL if there is none.
 */
static const char *
conclude(struct packed_dates *s, const struct check_subject *subject)
{
	static struct buffer options, cause;
	const uint32_t formats = s->count > 1 ? likeliest_formats(s) : 0;

	s->formats = 0;
	if (formats == 0)
		return NULL;
	qsort(s->times, s->count, sizeof(*s->times), compare_numbers);
	for (size_t format = 0; format < COMMON_FORMATS; format++)
		if ((formats >> format & 1) &&
		    !changes_result(s, format, subject->measures_lengths))
			return NULL;
	options.len = cause.len = 0;
	add_format_options(&options, formats);
	buffer_printf(&cause,
	    "%s was taken for a number, but the column reads as dates with %s",
	    s->location, buffer_string(&options));
	return buffer_string(&cause);
}

static void
sample(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct packed_dates *const s = state;
	struct batch *const batch = rows->batch;
	const size_t column = subject->time->columns.items[0].column;

	if (subject->table->columns[column].type != TYPE_NUMBER)
		return;
	for (size_t i = 0; s->formats != 0 && i < batch->count; i++) {
		const size_t row = batch->selected[i];
		const char *cause;

		if (rows->times[i].grain == GRAIN_MISSING ||
		    (s->count > 0 &&
			instant_compare(rows->times[i],
			    s->times[s->count - 1].number) == 0))
			continue;
		const struct text cell =
		    text_copy(cell_text(batch, row, column));

		if (s->count == 0) {
			s->times = allocate(SAMPLED_TIMES, sizeof(*s->times));
			s->location = batch_keep_location(batch, row, column);
		}
		s->times[s->count++] =
		    (struct sampled_time){ rows->times[i], cell };
		s->formats = common_formats_of(cell, s->formats);
		if (s->count == SAMPLED_TIMES &&
		    (cause = conclude(s, subject)) != NULL)
			doubt_at_row(
			    batch, row, DOUBT_PACKED_DATES, "%s", cause);
	}
}

static void
end_input(void *state, const struct check_subject *subject)
{
	const char *const cause = conclude(state, subject);

	if (cause != NULL)
		doubt(DOUBT_PACKED_DATES, "%s", cause);
}

const struct check packed_dates_check = { sizeof(struct packed_dates), start,
	sample, .end_input = end_input };

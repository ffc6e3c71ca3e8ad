/* The checks on the times that put rows in order. */

#include "query/check/checks.h"
#include "query/expr/program.h"

/* Unix seconds have ten digits from 2001 on, and pass 32 bits in 2106. */
#define MIN_SECONDS INT64_C(1000000000)
#define MAX_SECONDS INT64_C(4294967296)

/*
 * A column of numbers may mix Unix seconds with milliseconds. A counter may run
 * through both sizes too, but then it has other sizes between them.
 */
struct epoch_units {
	bool seconds, milliseconds, done;
};

bool
may_have_numeric_times(const struct check_subject *subject)
{
	return subject->time != NULL && subject->time->columns.count > 0 &&
	    !wants_dates(subject->time);
}

static bool
start_epoch_units(void *state, const struct check_subject *subject)
{
	(void)state;
	return may_have_numeric_times(subject);
}

static void
check_epoch_units(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct epoch_units *const s = state;
	struct batch *const batch = rows->batch;
	const size_t column = subject->time->columns.items[0].column;

	if (subject->table->columns[column].type != TYPE_NUMBER)
		return;
	for (size_t i = 0; !s->done && i < batch->count; i++) {
		const int64_t time = rows->times[i].whole;

		if (time >= MIN_SECONDS && time < MAX_SECONDS)
			s->seconds = true;
		else if (time >= 1000 * MIN_SECONDS &&
		    time < 1000 * MAX_SECONDS)
			s->milliseconds = true;
		else
			s->done = rows->times[i].grain != GRAIN_MISSING;
		if (unlikely(s->seconds && s->milliseconds)) {
			doubt_at_row(batch, batch->selected[i],
			    DOUBT_EPOCH_UNITS,
			    "%s is in a column that has the sizes of both Unix seconds and milliseconds",
			    batch_location(batch, batch->selected[i], column));
			s->done = true;
		}
	}
}

const struct check epoch_units_check = { sizeof(struct epoch_units),
	start_epoch_units, check_epoch_units };

static bool
doubt_tie(const char *location, struct instant time)
{
	if (is_in_repeated_hour(time))
		return defer_doubt(DOUBT_REPEATED_HOUR,
		    "%s, because the clocks went back, and sorting mixes up the two hours",
		    location);
	return defer_doubt(DOUBT_REPEATED_TIME,
	    "%s, so those rows count in input order", location);
}

/* A window that is a duration takes all the rows of one time alike. */
static bool
expects_one_series(const struct program *program)
{
	for (size_t i = 0; i < program->count; i++) {
		const struct node *const node = &program->nodes[i];

		if (node->kind == NODE_CALL && node->function->minds_ties &&
		    (!node->function->pools_ties ||
			node->setting.duration.count == 0))
			return true;
	}
	return false;
}

/*
 * A time that repeats within a series suggests that -g was forgotten. Equal
 * times may meet only once they are sorted, so the timeline has to report them.
 */
static bool
listen_for_ties(void *state, const struct check_subject *subject)
{
	(void)state;
	if (subject->time != NULL && subject->time->ties == TIES_UNSTATED &&
	    (subject->program == NULL ||
		(subject->groups->columns.count == 0 &&
		    expects_one_series(subject->program))))
		subject->time->on_tie = doubt_tie;
	return false;
}

const struct check repeated_time_check = { .start = listen_for_ties };

/* Without times, a group is several series if its first date comes again. */
struct repeated_date {
	size_t column;
	struct text first; /* NULL data until the first group's first row */
};

static bool
needs_one_series(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->needs_one_series &&
	    subject->time->ties == TIES_UNSTATED;
}

static void
check_first_date(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct repeated_date *const s = state;
	struct batch *const batch = rows->batch;

	(void)subject;
	if (has_doubted(DOUBT_REPEATED_TIME))
		return;
	for (size_t i = 0; i < batch->count && s->column != NONE; i++) {
		const size_t row = batch->selected[i];

		if (rows->groups[i] != 0)
			continue;
		if (s->first.data == NULL) {
			if ((s->column = first_date_column(batch, row)) != NONE)
				s->first =
				    text_copy(cell_text(batch, row, s->column));
		} else if (text_equal_padded(
			       s->first, cell_text(batch, row, s->column)))
			doubt(DOUBT_REPEATED_TIME,
			    "%s repeats within what is taken for one series",
			    batch_location(batch, row, s->column));
	}
}

const struct check repeated_date_check = { sizeof(struct repeated_date),
	needs_one_series, check_first_date };

/*
 * The check for signs that a condition with = misses the cells it was meant
 * for. It sees every row, whether that matched or not.
 */

#include "csv/column/values.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"
#include "query/check/checks.h"
#include "query/filter/filter.h"

/* csvfilter(1) states this limit. */
#define SAMPLED_ROWS 10000

/* What all the conditions ask of one column, so that each cell is seen once. */
struct tested_column {
	size_t column;
	struct keyset values; /* the texts that conditions spell out */
	struct keyset folded; /* those that follow =, in lower case */
	const char **sources; /* the condition that gave each folded text */
	size_t source_capacity;
	const struct condition *on_date, *on_clock_word;
	bool has_date;
	const char *first_filled; /* a location */
};

struct tested_columns {
	struct tested_column *columns;
	size_t count, capacity;
	size_t rows, matches; /* so far */
	struct buffer normal;
};

static struct tested_column *
find_column(struct tested_columns *s, size_t column)
{
	for (size_t i = s->count; i-- > 0;)
		if (s->columns[i].column == column)
			return &s->columns[i];
	ENLARGE(s->columns, s->capacity, s->count + 1);
	s->columns[s->count].column = column;
	return &s->columns[s->count++];
}

static struct text
normalize(struct tested_columns *s, struct text text, enum normal_form form)
{
	s->normal.len = 0;
	return add_normal(&s->normal, text, form);
}

static void
add_text(struct tested_columns *s, const struct condition *c)
{
	struct tested_column *const t = find_column(s, c->column);
	const uint32_t known = t->folded.count;

	keyset_add(&t->values, c->value, keyset_hash(c->value));
	if (c->literal)
		return;
	const struct text folded = normalize(s, c->value, SAME_LETTERS);

	if (keyset_add(&t->folded, folded, keyset_hash(folded)) == known) {
		ENLARGE(t->sources, t->source_capacity, t->folded.count);
		t->sources[known] = c->source;
	}
}

static bool
start(void *state, const struct check_subject *subject)
{
	if (subject->filter == NULL)
		return false;
	for (size_t i = 0; i < subject->filter->leaf_count; i++) {
		const struct condition *const c = subject->filter->leaves[i];

		if (c->ordered)
			continue;
		if (c->test == TEST_DATE)
			find_column(state, c->column)->on_date = c;
		if (c->clock_word)
			find_column(state, c->column)->on_clock_word = c;
		if (c->test == TEST_TEXT && !c->ignore_case &&
		    utf8_count_letters(c->value) >= MIN_CASE_LETTERS)
			add_text(state, c);
	}
	return true;
}

static void
look_for_date(struct tested_column *t, struct batch *batch, size_t end)
{
	for (size_t row = batch->first; row < end && !t->has_date; row++) {
		if (cell_is_missing(batch, row, t->column))
			continue;
		t->has_date =
		    cell_convention(TYPE_DATE,
			cell_text(batch, row, t->column)) != CONVENTION_NONE;
		if (t->first_filled == NULL)
			t->first_filled =
			    batch_keep_location(batch, row, t->column);
	}
}

/*
 * Returns the condition whose value differs from the cell only in letter case,
 * or NULL. If another condition has the cell's spelling, the user knows of it.
 */
static const char *
differs_in_case(
    struct tested_columns *s, const struct tested_column *t, struct text cell)
{
	struct text key = normalize(s, cell, SAME_LETTERS);
	const uint32_t id = keyset_find(&t->folded, key, keyset_hash(key));

	if (id == NO_KEY)
		return NULL;
	key = normalize(s, cell, SAME_TEXT);
	return keyset_find(&t->values, key, keyset_hash(key)) == NO_KEY ?
	    t->sources[id] :
	    NULL;
}

static void
check_case(struct tested_columns *s, struct batch *batch, size_t row)
{
	for (size_t i = 0; i < s->count; i++) {
		const struct tested_column *const t = &s->columns[i];
		const char *const source = t->folded.count > 0 ?
		    differs_in_case(s, t, cell_text(batch, row, t->column)) :
		    NULL;

		if (source != NULL)
			doubt_at_row(batch, row, DOUBT_VALUE_CASE,
			    "%s differs only in letter case from the value in %s",
			    batch_location(batch, row, t->column),
			    SHOW_STRING(source));
	}
}

static void
check_rows(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct tested_columns *const s = state;
	struct batch *const batch = rows->batch;
	const size_t end = rows_reached(rows);
	const size_t sample_end =
	    MIN(end, batch->first + SAMPLED_ROWS - MIN(s->rows, SAMPLED_ROWS));

	(void)subject;
	s->rows += end - batch->first;
	s->matches += batch->count;
	for (size_t i = 0; i < s->count; i++) {
		struct tested_column *const t = &s->columns[i];

		if (t->on_date != NULL || t->on_clock_word != NULL)
			look_for_date(
			    t, batch, t->on_date != NULL ? end : sample_end);
	}
	for (size_t row = batch->first;
	     s->count > 0 && row < sample_end && !has_doubted(DOUBT_VALUE_CASE);
	     row++)
		check_case(s, batch, row);
}

static void
finish_conditions(void *state, const struct check_subject *subject)
{
	const struct tested_columns *const s = state;

	for (size_t i = 0; i < s->count; i++) {
		const struct tested_column *const t = &s->columns[i];

		if (t->on_date != NULL && t->first_filled != NULL &&
		    !t->has_date)
			doubt(DOUBT_NO_DATES,
			    "%s is not a date, nor is any cell below it, but %s looks for one",
			    t->first_filled, SHOW_STRING(t->on_date->source));
		if (t->on_clock_word != NULL && t->has_date && s->matches == 0)
			doubt(DOUBT_VALUE_IS_TEXT,
			    "no row matched, and %s looks for text among dates; "
			    "only <, <=, > and >= read the clock",
			    SHOW_STRING(t->on_clock_word->source));
	}
	for (size_t i = 0; s->matches == 0 && i < subject->filter->leaf_count;
	     i++) {
		const struct condition *const c = subject->filter->leaves[i];

		if (c->hint != NULL)
			doubt(DOUBT_VALUE_IS_TEXT,
			    "no row matched, and %s looks for text; %s",
			    SHOW_STRING(c->source), c->hint);
	}
}

const struct check condition_check = { sizeof(struct tested_columns), start,
	check_rows, finish_conditions };

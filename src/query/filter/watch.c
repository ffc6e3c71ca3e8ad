#include "query/filter/watch.h"
#include "lib/base/doubt.h"
#include "lib/base/memory.h"
#include "lib/base/utf8.h"

/* csvfilter(1) states both. */
#define EARLY_ROWS 10000
#define MIN_LETTERS 3

/* What the conditions ask of one column. Each cell is then seen only once. */
struct watched_column {
	size_t column;

	struct keyset values; /* the texts that conditions spell out */
	struct keyset folded; /* those after =, in lower case */
	size_t *askers, asker_capacity; /* a condition for each of those */

	const struct condition *on_date, *on_clock_word;
	bool has_date;
	const char *first_filled;
};

static struct watched_column *
watched(struct filter_watch *watch, size_t column)
{
	for (size_t i = watch->count; i-- > 0;)
		if (watch->columns[i].column == column)
			return &watch->columns[i];
	ENLARGE(watch->columns, watch->capacity, watch->count + 1);
	watch->columns[watch->count].column = column;
	return &watch->columns[watch->count++];
}

static struct text
normalize(struct filter_watch *watch, struct text text, enum normal_form form)
{
	watch->normal.len = 0;
	return add_normal(&watch->normal, text, form);
}

static void
add_text(struct filter_watch *watch, size_t index)
{
	const struct condition *const c = &watch->filter->conditions[index];
	struct watched_column *const w = watched(watch, c->column);
	const uint32_t known = w->folded.count;

	keyset_add(&w->values, c->value, keyset_hash(c->value));
	if (c->literal)
		return;
	const struct text folded = normalize(watch, c->value, SAME_LETTERS);

	if (keyset_add(&w->folded, folded, keyset_hash(folded)) == known) {
		ENLARGE(w->askers, w->asker_capacity, w->folded.count);
		w->askers[known] = index;
	}
}

void
watch_start(struct filter_watch *watch, const struct filter *filter)
{
	watch->filter = filter;
	for (size_t i = 0; i < filter->count; i++) {
		const struct condition *const c = &filter->conditions[i];

		if (c->ordered)
			continue;
		if (c->test == TEST_DATE)
			watched(watch, c->column)->on_date = c;
		if (c->clock_word)
			watched(watch, c->column)->on_clock_word = c;
		if (c->test == TEST_TEXT && !c->ignore_case &&
		    utf8_count_letters(c->value) >= MIN_LETTERS)
			add_text(watch, i);
	}
}

static const char *
copy_location(struct batch *batch, size_t row, size_t column)
{
	return text_copy(text_of(batch_location(batch, row, column))).data;
}

static void
look_for_date(
    struct watched_column *w, struct batch *batch, size_t first, size_t end)
{
	for (size_t row = first; row < end && !w->has_date; row++) {
		if (cell_is_missing(batch, row, w->column))
			continue;
		w->has_date =
		    cell_convention(TYPE_DATE,
			cell_text(batch, row, w->column)) != CONVENTION_NONE;
		if (w->first_filled == NULL)
			w->first_filled = copy_location(batch, row, w->column);
	}
}

/* A spelling that some other condition gives has been thought of. */
static size_t
look_for_variant(struct filter_watch *watch, const struct watched_column *w,
    struct batch *batch, size_t first, size_t end)
{
	for (size_t row = first; row < end; row++) {
		const struct text cell = cell_text(batch, row, w->column);
		struct text key = normalize(watch, cell, SAME_LETTERS);
		const uint32_t id =
		    keyset_find(&w->folded, key, keyset_hash(key));

		if (id == NO_KEY)
			continue;
		key = normalize(watch, cell, SAME_TEXT);
		if (keyset_find(&w->values, key, keyset_hash(key)) == NO_KEY) {
			watch->variant = copy_location(batch, row, w->column);
			watch->variant_of =
			    &watch->filter->conditions[w->askers[id]];
			return row;
		}
	}
	return NONE;
}

size_t
watch_rows(
    struct filter_watch *watch, struct batch *batch, size_t first, size_t end)
{
	const size_t early_end =
	    MIN(end, first + (EARLY_ROWS - MIN(watch->rows, EARLY_ROWS)));
	const bool found_before = watch->variant != NULL;
	size_t variant = NONE;

	watch->rows += end - first;
	for (size_t i = 0; i < watch->count; i++) {
		struct watched_column *const w = &watch->columns[i];

		if (w->on_date != NULL || w->on_clock_word != NULL)
			look_for_date(w, batch, first,
			    w->on_date != NULL ? end : early_end);
		if (found_before || w->folded.count == 0)
			continue;
		const size_t row = look_for_variant(
		    watch, w, batch, first, MIN(early_end, variant));

		variant = MIN(variant, row);
	}
	return variant;
}

void
watch_speak(const struct filter_watch *watch)
{
	if (watch->variant != NULL)
		doubt(DOUBT_VALUE_CASE,
		    "%s differs only in letter case from the value in %s",
		    watch->variant, SHOW_STRING(watch->variant_of->source));
}

void
watch_finish(const struct filter_watch *watch, size_t matches)
{
	watch_speak(watch);
	for (size_t i = 0; i < watch->count; i++) {
		const struct watched_column *const w = &watch->columns[i];

		if (w->on_date != NULL && w->first_filled != NULL &&
		    !w->has_date)
			doubt(DOUBT_NO_DATES,
			    "%s is not a date, nor is any cell below it, but %s looks for one",
			    w->first_filled, SHOW_STRING(w->on_date->source));
		if (w->on_clock_word != NULL && w->has_date && matches == 0)
			doubt(DOUBT_VALUE_IS_TEXT,
			    "no row matched, and %s looks for text among dates; "
			    "only <, <=, > and >= read the clock",
			    SHOW_STRING(w->on_clock_word->source));
	}
	for (size_t i = 0; matches == 0 && i < watch->filter->count; i++) {
		const struct condition *const c = &watch->filter->conditions[i];

		if (c->hint != NULL)
			doubt(DOUBT_VALUE_IS_TEXT,
			    "no row matched, and %s looks for text; %s",
			    SHOW_STRING(c->source), c->hint);
	}
}

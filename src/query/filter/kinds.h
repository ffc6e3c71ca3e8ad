/* The code for each kind of test, which condition.c calls. */
#ifndef WEIR_FILTER_KINDS_H
#define WEIR_FILTER_KINDS_H

#include "query/filter/condition.h"

/* Each compiles c->value and returns true, if the value has that type. */
bool compile_number(struct condition *c);
bool compile_date(struct condition *c);
bool compile_relative_date(struct condition *c, struct header *header);

/* Whether --date-format makes dates of a numeric value and its column. */
bool has_numbers_for_dates(const struct condition *c, struct table *table);

void compile_text(struct condition *c);
void compile_pattern(struct condition *c);
void compile_members(struct condition *c, const struct table_options *options);

void compile_expression(struct condition *c, const struct table *table);
bool infer_for_expression(const struct condition *c, struct batch *batch);

/* The two cases of condition_absorb. */
bool absorb_date(struct condition *c, const struct condition *next);
bool absorb_text(struct condition *c, const struct condition *next);

/*
 * Each sets keep[i] to 1 if selected row i passes, and otherwise to 0, or
 * returns false on a cell error. `keep` comes from batch_array. apply_text may
 * narrow the selection first.
 */
bool apply_number(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep);
bool apply_date(const struct condition *c, struct batch *batch,
    unsigned char *restrict keep);
bool apply_text(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep);

bool apply_expression(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep);

/* As apply_text, but for the given rows, and with no prefilter or memo. */
bool match_cells(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, const uint32_t *rows, size_t count,
    unsigned char *restrict keep);

INLINE enum strictness
strictness_of(const struct condition *c)
{
	return c->ordered ? STRICT : LENIENT;
}

INLINE enum normal_form
normal_form_of(const struct condition *c)
{
	return c->ignore_case ? SAME_LETTERS : SAME_TEXT;
}

INLINE int128
date_nanos(struct date date, bool by_clock)
{
	return (int128)(by_clock ? date_local(date) : date.seconds) *
	    SECOND_NANOS +
	    date.nanos;
}

/* Returns an enum comparison. A date within the value's span is equal. */
INLINE unsigned
compare_with_date(const struct condition *c, struct date date)
{
	const int128 at = date_nanos(date, c->by_clock);

	return date.grain == GRAIN_MISSING ?
	    COMPARED_UNORDERED :
	    (unsigned)((at >= c->start) + (at >= c->end));
}

#endif

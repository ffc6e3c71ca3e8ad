/* What condition.c asks of each kind of test. */
#ifndef WEIR_FILTER_KINDS_H
#define WEIR_FILTER_KINDS_H

#include "query/filter/condition.h"

/* Each says whether the value is of its type. */
bool compile_number(struct condition *);
bool compile_date(struct condition *);
bool compile_relative_date(struct condition *, struct header *);

/* For a value that is both: whether --date-format makes the cells dates. */
bool has_numbers_for_dates(const struct condition *, struct table *);

void compile_text(struct condition *);
void compile_pattern(struct condition *);
void compile_members(struct condition *, const struct table_options *);

/* Each lets the condition stand for the next one too, if it can. */
bool absorb_date(struct condition *, const struct condition *next);
bool absorb_text(struct condition *, const struct condition *next);

/* Each sets a byte for each live row, 1 to keep it, or else gives up. */
bool apply_number(const struct condition *, struct batch *,
    struct condition_scratch *, unsigned char *restrict keep);
bool apply_date(
    const struct condition *, struct batch *, unsigned char *restrict keep);
bool apply_text(const struct condition *, struct batch *,
    struct condition_scratch *, unsigned char *restrict keep);

/* As apply_text, for some rows, and with no sieve or memo. */
bool match_cells(const struct condition *, struct batch *,
    struct condition_scratch *, const uint32_t *rows, size_t count,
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

INLINE unsigned
compare_with_date(const struct condition *c, struct date date)
{
	const int128 at = date_nanos(date, c->by_clock);

	return date.grain == GRAIN_MISSING ?
	    COMPARED_UNORDERED :
	    (unsigned)((at >= c->start) + (at >= c->end));
}

/* A condition's value is a code if it has a leading zero after any sign. */
INLINE bool
is_code(struct text value)
{
	return has_leading_zero(text_after(
	    value, text_starts(value, "-") || text_starts(value, "+")));
}

#endif

/*
 * Timestamps in a column share a layout, and neighbours mostly share a day. So
 * one that has been parsed is the model for the next: if the bytes before and
 * after the clock are the same, only the clock need be read.
 */
#ifndef WEIR_VALUE_DATE_LAYOUT_H
#define WEIR_VALUE_DATE_LAYOUT_H

#include "value/date_fast.h"

struct date_layout {
	uint64_t head[2], tail; /* the head's first and last words overlap */
	uint64_t tail_mask;
	size_t head_len, tail_len;
	size_t least_len;     /* of a text that can fit */
	struct date midnight; /* of the head's day, with the tail's offset */
	char mark;            /* before a fraction */
	bool in_figures;      /* fast_day reads the head, less its last byte */
};

/* Nothing fits this one. */
#define NO_LAYOUT ((struct date_layout){ .least_len = SIZE_MAX })

/* From a padded text and its date as written. One with no layout is ignored. */
void layout_learn(
    struct date_layout *, struct text, struct date, enum day_order);

/* For a head that is new only in its day. */
INLINE bool
layout_change_day(
    struct date_layout *layout, const char *head, enum day_order order)
{
	const size_t len = layout->head_len;
	const uint64_t last = load64(head + len - 8);
	int32_t day;

	if (!layout->in_figures || (last ^ layout->head[1]) >> 56 != 0 ||
	    !fast_day((struct text){ head, len - 1 }, order, &day))
		return false;
	layout->head[0] = load64(head);
	layout->head[1] = last;
	layout->midnight.seconds =
	    (int64_t)day * DAY_SECONDS - 60 * (int64_t)layout->midnight.offset;
	return true;
}

/* Reads a padded text as it is written; false if it does not fit. */
INLINE bool
layout_read(struct date_layout *layout, struct text text, enum day_order order,
    struct date *date)
{
	if (unlikely(text.len < layout->least_len))
		return false;
	const char *const clock = text.data + layout->head_len;
	const char *const tail = text.data + text.len - layout->tail_len;

	if (unlikely((load64(tail) & layout->tail_mask) != layout->tail))
		return false;
	if (unlikely(load64(text.data) != layout->head[0] ||
		load64(clock - 8) != layout->head[1]) &&
	    !layout_change_day(layout, text.data, order))
		return false;
	*date = layout->midnight;
	return fast_clock(text_between(clock, tail), layout->mark, date);
}

#endif

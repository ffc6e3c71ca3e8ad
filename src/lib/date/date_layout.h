/*
 * Timestamps in a column share a layout, and neighbours mostly share a day. So
 * one that has been parsed is the model for the next: if they differ only in
 * the digits of the clock, only those need be read.
 */
#ifndef WEIR_DATE_DATE_LAYOUT_H
#define WEIR_DATE_DATE_LAYOUT_H

#include "lib/base/byte_vector.h"
#include "lib/date/date_fast.h"
#include "lib/date/date_pattern.h"

#define LAYOUT_SIZE 48

static_assert(LAYOUT_SIZE + 16 <= PADDING, "a layout reads past its text");

struct date_layout {
	/*
	 * A byte of a text, XORed with the model's, may come to its limit. Both
	 * have their high bits flipped, as SSE2 compares only with a sign.
	 */
	byte_vector model[LAYOUT_SIZE / 16], limits[LAYOUT_SIZE / 16];
	size_t len, clock; /* the clock is two bytes before its first colon */

	/* The digits that vary in HH:MM:SS, and in a fraction's nine. */
	uint64_t clock_mask, fraction_mask;
	char ninth_mask;
	struct date base; /* the model's date if they were all 0 */
};

/* Nothing fits this one. */
#define NO_LAYOUT ((struct date_layout){ .len = SIZE_MAX })

/*
 * From a cell, which may have its quotes, and its date as written. One with no
 * layout is ignored.
 */
void layout_learn(struct date_layout *, struct text, struct date);

/* Under a --date-format, what looks like a clock may be something else. */
bool layout_suits(const struct date_layout *, const struct date_pattern *);

INLINE byte_vector
layout_misfits(const struct date_layout *layout, const char *text, size_t part)
{
	return (load_bytes(text + part * BYTE_VECTOR_SIZE) ^
		   layout->model[part]) > layout->limits[part];
}

/* Reads a padded text as it is written; false if it does not fit. */
INLINE bool
layout_read(
    const struct date_layout *layout, struct text text, struct date *date)
{
	const byte_vector misfits = layout_misfits(layout, text.data, 0) |
	    layout_misfits(layout, text.data, 1) |
	    layout_misfits(layout, text.data, 2);
	const char *const clock = text.data + layout->clock;
	const int64_t time = clock_seconds(load64(clock) & layout->clock_mask);

	if (unlikely(text.len != layout->len || any_bits(misfits) != 0 ||
		time >= DAY_SECONDS))
		return false;
	*date = layout->base;
	date->seconds = layout->base.seconds + time;
	if (layout->fraction_mask != 0)
		date->nanos = (int32_t)digit_word_value(
				  load64(clock + 9) & layout->fraction_mask) *
			10 +
		    (clock[17] & layout->ninth_mask);
	return true;
}

#endif

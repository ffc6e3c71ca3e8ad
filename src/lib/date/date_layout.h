/*
 * A fast path for columns of timestamps. Neighbouring cells share a layout, and
 * mostly a day, so a cell that has been parsed serves as a model. If a later
 * cell differs from the model only in the digits of the clock, only those
 * digits are read. Texts must be padded, and dates are as written, without
 * --zone.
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
	 * A text matches if each of its bytes, XORed with the byte in `model`,
	 * is at most the byte in `limits`. Both arrays have their high bits
	 * flipped, because SSE2 has only signed comparisons.
	 */
	byte_vector model[LAYOUT_SIZE / 16], limits[LAYOUT_SIZE / 16];
	size_t len;
	size_t clock; /* the index of HH, two bytes before the first colon */

	/* These masks select the digits that vary in HH:MM:SS.123456789. */
	uint64_t clock_mask, fraction_mask;
	char ninth_mask;
	struct date base; /* the model's date with those digits as 0 */
};

/* A layout that matches no text. */
#define NO_LAYOUT ((struct date_layout){ .len = SIZE_MAX })

/*
 * Makes `text`, which may have its quotes, the model. `date` is its value. If
 * the text cannot serve as a model, *layout is left unchanged.
 */
void layout_learn(
    struct date_layout *layout, struct text text, struct date date);

/*
 * Returns true if the layout reads its clock as `pattern` does. Under a
 * --date-format such as %F %H:%S:%M, what looks like a clock is something else.
 */
bool layout_suits(
    const struct date_layout *layout, const struct date_pattern *pattern);

INLINE byte_vector
layout_mismatches(
    const struct date_layout *layout, const char *text, size_t part)
{
	return (load_bytes(text + part * BYTE_VECTOR_SIZE) ^
		   layout->model[part]) > layout->limits[part];
}

/* Returns false if the text does not match the layout. */
INLINE bool
layout_read(
    const struct date_layout *layout, struct text text, struct date *date)
{
	const byte_vector mismatches = layout_mismatches(layout, text.data, 0) |
	    layout_mismatches(layout, text.data, 1) |
	    layout_mismatches(layout, text.data, 2);
	const char *const clock = text.data + layout->clock;
	const int64_t time = clock_seconds(load64(clock) & layout->clock_mask);

	if (unlikely(text.len != layout->len || any_bits(mismatches) != 0 ||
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

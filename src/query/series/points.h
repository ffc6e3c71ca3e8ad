/* A point is a row of a series: its series number, its time and a payload. */
#ifndef WEIR_SERIES_POINTS_H
#define WEIR_SERIES_POINTS_H

#include "csv/read/batch.h"
#include "lib/value/instant.h"

/* Points that have had to wait are passed on at most this many at a time. */
#define POINTS_AT_ONCE 1024

struct points {
	size_t count;
	const uint32_t *series; /* numbered from 0, with few gaps */
	const struct instant *times;
	const void *payloads;

	/*
	 * Where the points came from. The batch is NULL if they have had to
	 * wait.
	 */
	struct batch *batch;
	const uint32_t *rows;

	/* They are known to be of one series, in strictly rising seconds. */
	bool rising;
};

/*
 * Returns the i'th payload. A payload's `size` is fixed, and is a multiple
 * of 8. A size of 0 means that each payload is a padded struct text of any
 * length.
 */
INLINE struct text
point_payload(const struct points *points, size_t size, size_t i)
{
	const struct text *const texts = points->payloads;
	const char *const bytes = points->payloads;

	return size == 0 ? texts[i] : (struct text){ bytes + i * size, size };
}

/* Returns up to `max` points, from `first` on. */
INLINE struct points
points_slice(const struct points *points, size_t size, size_t first, size_t max)
{
	const char *const bytes = points->payloads;

	return (struct points){ MIN(points->count - first, max),
		points->series + first, points->times + first,
		bytes + first * (size == 0 ? sizeof(struct text) : size),
		points->batch,
		points->batch != NULL ? points->rows + first : NULL };
}

/* Receives points, which are valid only until it returns. */
typedef void point_consumer(void *context, const struct points *points);

#endif

/* What a timeline takes and gives back: a vector of points. */
#ifndef WEIR_SERIES_POINTS_H
#define WEIR_SERIES_POINTS_H

#include "csv/read/batch.h"
#include "lib/value/instant.h"

/* The most that are handed on together, once they have had to wait. */
#define POINTS_AT_ONCE 1024

struct points {
	size_t count;
	const uint32_t *series; /* numbered from 0, with few gaps */
	const struct instant *times;
	const void *payloads;

	/* Where each came from; the batch is NULL if they have waited. */
	struct batch *batch;
	const uint32_t *rows;
};

/*
 * A payload has a fixed size, in whole words. If that size is 0, each is a
 * padded struct text.
 */
INLINE struct text
point_payload(const struct points *points, size_t size, size_t i)
{
	const struct text *const texts = points->payloads;
	const char *const bytes = points->payloads;

	return size == 0 ? texts[i] : (struct text){ bytes + i * size, size };
}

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

/* The points last until it returns. */
typedef void point_consumer(void *context, const struct points *);

#endif

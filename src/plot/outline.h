/*
 * The outline of a series, in bounded memory. Time is cut into equal buckets,
 * and each keeps its first, last, lowest and highest points. A line through
 * those looks just like a line through all the points, which may come in any
 * order. When the times outgrow the buckets, the buckets double in width.
 */
#ifndef WEIR_PLOT_OUTLINE_H
#define WEIR_PLOT_OUTLINE_H

#include "lib/value/instant.h"

#define OUTLINE_BUCKETS 4096

struct vertex {
	double x, y;
};

/* A zeroed outline is empty. A date's x is in seconds since 1970. */
struct outline {
	struct outline_bucket {
		struct vertex first, last, lowest, highest;
		bool used;
	} * buckets;
	double origin, bucket_width;
	struct vertex min, max;
	unsigned grain;     /* the finest among the times */
	bool has_fractions; /* some time is not whole */
};

INLINE double
x_of_time(struct instant time)
{
	return (double)time.whole + (double)time.fraction / 1e18;
}

void outline_add(struct outline *o, struct instant time, double value);
void outline_clear(struct outline *o);

/*
 * Stores the vertices of a line that is `columns` wide for the times from `low`
 * to `high`, and returns their count. There must be room for 4 for each bucket.
 */
size_t outline_vertices(const struct outline *o, double low, double high,
    size_t columns, struct vertex *vertices);

#endif

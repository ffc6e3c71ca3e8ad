/* The buckets form a ring, so that the times can grow at either end. */

#include <math.h>
#include <stdlib.h>

#include "lib/base/memory.h"
#include "plot/outline.h"

#define NARROWEST_BUCKET 0x1p-40

static double
bucket_number(const struct outline *o, double x)
{
	return floor((x - o->origin) / o->bucket_width);
}

static struct outline_bucket *
bucket_at(const struct outline *o, double number)
{
	return &o->buckets[(uint64_t)(int64_t)number % OUTLINE_BUCKETS];
}

static void
merge(struct outline_bucket *a, const struct outline_bucket *b)
{
	if (!a->used) {
		*a = *b;
		return;
	}
	if (b->first.x < a->first.x)
		a->first = b->first;
	if (b->last.x >= a->last.x)
		a->last = b->last;
	if (b->lowest.y < a->lowest.y)
		a->lowest = b->lowest;
	if (b->highest.y > a->highest.y)
		a->highest = b->highest;
}

static bool
is_outgrown(const struct outline *o)
{
	return bucket_number(o, o->max.x) - bucket_number(o, o->min.x) >=
	    OUTLINE_BUCKETS;
}

static void
widen_buckets(struct outline *o)
{
	struct outline_bucket *const old = o->buckets;

	while (is_outgrown(o))
		o->bucket_width *= 2;
	o->buckets = allocate(OUTLINE_BUCKETS, sizeof(*o->buckets));
	for (size_t i = 0; i < OUTLINE_BUCKETS; i++)
		if (old[i].used)
			merge(bucket_at(o, bucket_number(o, old[i].first.x)),
			    &old[i]);
	free(old);
}

void
outline_add(struct outline *o, struct instant time, double value)
{
	const struct vertex v = { x_of_time(time), value };

	if (o->buckets == NULL)
		*o = (struct outline){ allocate(OUTLINE_BUCKETS,
					   sizeof(*o->buckets)),
			v.x, NARROWEST_BUCKET, v, v };
	o->min = (struct vertex){ MIN(o->min.x, v.x), MIN(o->min.y, v.y) };
	o->max = (struct vertex){ MAX(o->max.x, v.x), MAX(o->max.y, v.y) };
	o->grain = MAX(o->grain, (unsigned)time.grain);
	o->has_fractions |= time.fraction != 0;
	if (is_outgrown(o))
		widen_buckets(o);
	merge(bucket_at(o, bucket_number(o, v.x)),
	    &(struct outline_bucket){ v, v, v, v, true });
}

void
outline_clear(struct outline *o)
{
	free(o->buckets);
	*o = (struct outline){ 0 };
}

static size_t
add_vertex(struct vertex *vertices, size_t count, struct vertex v)
{
	if (count == 0 || v.x != vertices[count - 1].x ||
	    v.y != vertices[count - 1].y)
		vertices[count++] = v;
	return count;
}

/* A column's first and last points matter only where a gap lies beside it. */
static size_t
add_column(struct vertex *vertices, size_t count,
    const struct outline_bucket *b, bool gap_before, bool gap_after)
{
	const bool rises = b->lowest.x <= b->highest.x;

	if (gap_before)
		count = add_vertex(vertices, count, b->first);
	count = add_vertex(vertices, count, rises ? b->lowest : b->highest);
	count = add_vertex(vertices, count, rises ? b->highest : b->lowest);
	return gap_after ? add_vertex(vertices, count, b->last) : count;
}

size_t
outline_vertices(const struct outline *o, double low, double high,
    size_t columns, struct vertex *vertices)
{
	const double first = bucket_number(o, o->min.x);
	struct outline_bucket column = { 0 };
	double number = 0;
	bool gap_before = true;
	size_t count = 0;

	for (size_t i = 0; i < OUTLINE_BUCKETS; i++) {
		const struct outline_bucket *const b =
		    bucket_at(o, first + (double)i);

		if (!b->used)
			continue;
		const double next =
		    floor((b->first.x - low) / (high - low) * (double)columns);

		if (column.used && next != number) {
			count = add_column(vertices, count, &column, gap_before,
			    next > number + 1);
			gap_before = next > number + 1;
			column.used = false;
		}
		merge(&column, b);
		number = next;
	}
	return add_column(vertices, count, &column, gap_before, true);
}

/*
 * Points in input order, to points in time order within each series, as -t,
 * --sorted, --input-order, --ties and --memory say.
 */
#ifndef WEIR_SERIES_TIMELINE_H
#define WEIR_SERIES_TIMELINE_H

#include "engine/tool.h"
#include "query/series/digests.h"
#include "query/series/times.h"

struct timeline_client {
	const struct time_order *time;
	size_t payload_size; /* as point_payload has it */
	bool several_series;

	/*
	 * Gets every point once, in order within its series. Under --sorted and
	 * --input-order that is at once, and otherwise when all have been read.
	 */
	point_consumer *consume;
	void *context;

	/* The rest may be left out. */

	/* Undoes all taking, so that points may be taken in hope of order. */
	void (*reset)(void *context);

	const struct digester *digester;

	/* For a message: " in group X". */
	const char *(*describe)(void *context, uint32_t series);
};

struct timeline;

struct timeline *timeline_new(const struct timeline_client *);

/* Runs a tool whose commit adds points. To forget is to allow a rereading. */
void timeline_run(struct timeline *, struct table *, const struct tool *);

/* The same around a run of the caller's, for a client that cannot forget. */
void timeline_open(struct timeline *, const struct table *);
void timeline_close(struct timeline *);

/* Every point has a time. The payloads must be padded. */
void timeline_add(struct timeline *, const struct points *);

/*
 * For a taker that meets an error, and then returns. The tool ends, though for
 * a point that was taken in hope, only once that has held.
 */
void timeline_refuse(
    struct timeline *, const struct points *, size_t index, const char *why);

/* Reading regular files for a second time. */

bool can_reread(const struct table *);

/* Takes a table that has been run through the tool again, with no messages. */
void reread(struct table *, const struct tool *);

#endif

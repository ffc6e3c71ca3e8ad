/*
 * A timeline takes points in input order, and gives them to its client in time
 * order within each series. It sorts only if it must; timeline.c says how.
 *
 * Points are added in the commit. The client is called from there, or from the
 * main thread once the input has ended.
 */
#ifndef WEIR_SERIES_TIMELINE_H
#define WEIR_SERIES_TIMELINE_H

#include "engine/tool.h"
#include "query/series/digests.h"
#include "query/series/times.h"

struct timeline_client {
	const struct time_order *time;
	size_t payload_size; /* see point_payload */
	bool several_series;

	/* Gets each point once, unless `reset` is called. */
	point_consumer *consume;
	void *context;

	/*
	 * The rest may be NULL. `reset` undoes all that `consume` has done.
	 * With it, the timeline can pass points on speculatively, as they come.
	 */
	void (*reset)(void *context);
	const struct digester *digester;

	/* Names a series for a message, as in " in group X". */
	const char *(*describe)(void *context, uint32_t series);
};

struct timeline;

/* Copies the client. The timeline lasts as long as the tool. */
struct timeline *timeline_new(const struct timeline_client *client);

/*
 * Runs a tool whose commit adds points. With `reset`, it may run the tool
 * twice.
 */
void timeline_run(
    struct timeline *t, struct table *table, const struct tool *tool);

/* A client with no `reset` may instead call these around a run of its own. */
void timeline_open(struct timeline *t, const struct table *table);
void timeline_close(struct timeline *t);

/* How much memory the waiting points take, at most. */
size_t timeline_memory(const struct timeline *t);

/* Every point must have a time, and the payloads must be padded. */
void timeline_add(struct timeline *t, const struct points *points);

/*
 * Lets `consume` report an error at one of its points, after which it must
 * return. The tool ends at once, or for a speculative point, when its order has
 * proved right.
 */
void timeline_refuse(struct timeline *t, const struct points *points,
    size_t index, const char *why);

/*
 * reread.c: whether all the input is regular files, and so can be read again.
 */
bool can_reread(const struct table *table);

/* Passes a finished table's files through the tool again, with no warnings. */
void reread(struct table *table, const struct tool *tool);

#endif

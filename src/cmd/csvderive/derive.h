/* What the two ways of running csvderive share. */
#ifndef WEIR_CSVDERIVE_DERIVE_H
#define WEIR_CSVDERIVE_DERIVE_H

#include "engine/group/groups.h"
#include "query/expr/frame.h"
#include "query/rows/row_writer.h"
#include "query/series/journal.h"
#include "query/series/times.h"

/* Vector i of the projection holds the results of formula i. */
struct derivation {
	struct program program;
	struct projection projection;
	struct groups groups;
	struct time_order time;
	char failure[MESSAGE_SIZE]; /* why streaming stopped early, if it did */

	/* Only hold.c uses the rest. */
	struct timeline *timeline; /* NULL without -t */
	size_t phase;              /* the phase that is being evaluated */
	struct slot_list *carried; /* by phase: what later phases need */
	struct journal next;       /* the rows that wait for the next phase */
};

struct derive_scratch {
	struct frame frame;
	struct group_scratch grouping;
};

/*
 * A row filter's map, whose context is a derivation and whose scratch is a
 * derive_scratch. It finds the rows' groups, and gives the row writer the
 * results that depend on no other row.
 */
bool derive_map(void *context, struct row_writer *rw, void *scratch);

/* Each of these runs the projection over the whole input. */
void stream_rows(struct derivation *d, struct checks *checks);
void hold_rows(struct derivation *d, struct checks *checks);

#endif

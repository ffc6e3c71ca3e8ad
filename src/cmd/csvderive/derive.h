/* What the two ways of running csvderive share. */
#ifndef WEIR_CSVDERIVE_DERIVE_H
#define WEIR_CSVDERIVE_DERIVE_H

#include "engine/group/groups.h"
#include "query/expr/frame.h"
#include "query/rows/row_writer.h"
#include "query/series/journal.h"
#include "query/series/times.h"

/* A formula's vector in the projection has the formula's number. */
struct derivation {
	struct program program;
	struct projection projection;
	struct groups groups;
	struct time_order time;
	char failure[MESSAGE_SIZE]; /* why streaming stopped early, if it did */

	/* The rest are for rows that are held. */
	struct timeline *timeline; /* NULL without -t */
	size_t phase;              /* the phase that is being evaluated */
	struct slot_list *carried; /* by phase: what later phases need */
	struct journal next;       /* the rows that wait for the next phase */
};

struct derive_scratch {
	struct frame frame;
	struct group_scratch grouping;
};

/* For a map: finds the groups, and gives the draft the results that it can. */
bool derive_map(void *context, struct row_writer *rw, void *scratch);

/* Writes each row as it comes. */
void stream_rows(struct derivation *d, struct checks *checks);

/* Passes the rows through a timeline, and holds them for each total. */
void hold_rows(struct derivation *d, struct checks *checks);

#endif

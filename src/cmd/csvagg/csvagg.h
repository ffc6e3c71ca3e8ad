/* The parts of csvagg. */
#ifndef WEIR_CSVAGG_CSVAGG_H
#define WEIR_CSVAGG_CSVAGG_H

#include "query/summary/summary.h"

/* The roles of an aggregate's column, its numbers, and a second column's. */
enum {
	COLUMN,
	NUMBERS,
	PARTNER
};

/* A function's traits. */
enum {
	TAKES_NUMBERS = 1,
	NEEDS_ORDER = 2,
	TAKES_PAIRS = 4
};

/* functions.c. The table ends with a zeroed row. */
#define MAX_FUNCTIONS 24
extern const struct metric functions[], row_count;

/* Some groups, in no order until they are sorted. */
struct group_list {
	uint32_t *ids;
	size_t count;
};

/* fill.c. The range is NULL if none was given. */
void fill_parse(const char *range);
void fill_find_column(const struct groups *, bool across);
struct group_list fill_periods(struct summary *);

/* across.c: its column is the groups' last, and the selection is sorted. */
bool across_bind(struct groups *, struct header *, const char *name);
void across_write(const struct summary *, struct group_list);

/* aggregates.c: the operand. */
void operand_parse(const char *);
bool operand_bind(struct header *);
bool operand_has(unsigned traits);
bool operand_is_single(void); /* as written, whatever the header */
void operand_add_columns(struct summary *, struct bindings);

#endif

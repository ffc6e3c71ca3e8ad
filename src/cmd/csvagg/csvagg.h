/*
 * What csvagg's files share. Only the main thread calls these functions.
 *
 * The manual calls each item of the operand, such as total=sum:price, an
 * aggregate. Here such an item is a "word", and a word applied to one column is
 * a "call". The function that a word names is a struct metric, which points to
 * the struct aggregate that does the arithmetic.
 */
#ifndef WEIR_CSVAGG_CSVAGG_H
#define WEIR_CSVAGG_CSVAGG_H

#include "query/summary/summary.h"

/* The parameters of the functions' inputs. */
enum {
	COLUMN,  /* the call's column, as cells */
	NUMBERS, /* the same column, as numbers */
	PARTNER  /* the second column of corr or slope, as numbers */
};

/* A function's traits. */
enum {
	TAKES_NUMBERS = 1, /* it uses NUMBERS */
	NEEDS_ORDER = 2,   /* it goes by -t, or by input order */
	TAKES_PAIRS = 4,   /* it uses NUMBERS and PARTNER */
	ADDS = 8           /* it adds the cells up */
};

/* functions.c. The table ends with a zeroed row. row_count is a bare count. */
#define MAX_FUNCTIONS 24
extern const struct metric functions[], row_count;

/* operand.c */
void operand_parse(const char *operand);
bool operand_bind(struct header *header);

/* Returns the input columns that are added up. */
const struct list *operand_add_columns(
    struct summary *s, struct bindings bindings);

/* Whether some word's function has one of the traits. */
bool operand_has(unsigned traits);

/* Whether the operand is one word, with no range or glob. */
bool operand_is_single(void);

struct group_list {
	uint32_t *ids;
	size_t count;
};

/* fill.c. `range` is the argument of --fill, or NULL. */
void fill_parse(const char *range);
void fill_find_column(const struct groups *groups, bool across);

/* Adds the missing periods as groups. Returns the groups to write, unsorted. */
struct group_list fill_periods(struct summary *s);

/* across.c. The column becomes the last group column. `all` must be sorted. */
bool across_bind(
    struct groups *groups, struct header *header, const char *name);
void across_write(const struct summary *s, struct group_list all);

#endif

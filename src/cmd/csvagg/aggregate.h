/* One output column of csvagg: a function of a column, for each group. */
#ifndef WEIR_CMD_CSVAGG_AGGREGATE_H
#define WEIR_CMD_CSVAGG_AGGREGATE_H

#include "cell/values.h"

/* What a function wants the map to have read. */
enum input {
	INPUT_NOTHING,
	INPUT_NUMBERS,
	INPUT_ORDERED, /* numbers or dates */
	INPUT_TEXTS,   /* in normal form */
	INPUT_VALUES   /* likewise, but numbers plain and dates in ISO form */
};

/* One column of a batch, as read. Only what the input needs is set. */
struct cells {
	enum type type;
	const struct number *numbers;
	const struct date *dates;
	uint32_t *ends; /* in `texts`; a cell without a value is empty there */
	struct buffer texts;
};

struct aggregate;

struct function {
	const char *name;
	enum input input;
	size_t state_size; /* for each group; zeroed at first */
	void (*add)(struct aggregate *, const struct cells *,
	    const uint32_t *groups, size_t count);

	/* Adds a cell to the report, and returns whether it is filled. */
	bool (*report)(const struct aggregate *, void *state);

	bool variant; /* max, not min; sd, not psd; last, not first */
};

struct aggregate {
	const struct function *function;
	size_t column;
	struct text name;
	struct number percent;
	size_t reader; /* the first aggregate that wants the same cells */

	void *states;
	size_t capacity;
	enum type type;
	struct keyset distinct;
};

/* Ends with a zeroed row. */
extern const struct function functions[];
extern const struct function row_count, quantile;

/* -p, or NONE. */
extern size_t fixed_decimals;

bool read_cells(struct batch *, size_t column, enum input, struct cells *);

INLINE struct text
cells_text(const struct cells *cells, size_t i)
{
	const uint32_t start = i > 0 ? cells->ends[i - 1] : 0;

	return text_head(
	    buffer_since(&cells->texts, start), cells->ends[i] - start);
}

#endif

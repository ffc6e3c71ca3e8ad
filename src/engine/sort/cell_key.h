/* Cells as sort keys, which serve as well to look them up. */
#ifndef WEIR_SORT_CELL_KEY_H
#define WEIR_SORT_CELL_KEY_H

#include "csv/column/values.h"
#include "csv/dialect/list.h"
#include "lib/date/period.h"

/* The first of a list's suffixes, where a key may state its type. */
#define TYPE_ENDINGS "num", "date", "text"
#define TYPE_ENDING_BITS 7U

static_assert(TYPE_DATE == TYPE_NUMBER + 1 && TYPE_TEXT == TYPE_NUMBER + 2,
    "the endings are in the order of enum type");

INLINE unsigned
ending_for(enum type type)
{
	return 1U << (type - TYPE_NUMBER);
}

INLINE enum type
type_of_ending(unsigned bit)
{
	return (enum type)(TYPE_NUMBER + __builtin_ctz(bit));
}

/* A key column, and its values in one batch. */
struct key_column {
	size_t column;
	enum type type;
	struct period period; /* to cut dates to, if any */
	bool ignores_case;

	const struct number *numbers;
	const struct date *dates;
};

INLINE void
key_column_init(struct key_column *key, const struct list_item *item,
    enum type type, bool ignores_case)
{
	*key = (struct key_column){ item->column, type, item->period,
		ignores_case };
}

/* For a map: reads the live cells. False means that the batch has trouble. */
bool key_column_read(struct key_column *, struct batch *, enum strictness);

/* For the index'th live row. False for an empty cell or a missing value. */
bool add_cell_key(
    struct buffer *, const struct key_column *, struct batch *, size_t index);

#endif

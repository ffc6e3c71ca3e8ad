/*
 * Turning cells into sort keys (see lib/value/key.h). Equal values get equal
 * keys, so the keys also serve for lookups. A map may call these functions.
 */
#ifndef WEIR_SORT_CELL_KEY_H
#define WEIR_SORT_CELL_KEY_H

#include "csv/column/values.h"
#include "csv/dialect/list.h"
#include "lib/date/period.h"

/*
 * Suffixes that state a key's type, as in price:num. They must come first in a
 * list_syntax, so that they are the low bits of an item's `suffixes`.
 */
#define TYPE_SUFFIXES "num", "date", "text"
#define TYPE_SUFFIX_BITS 7U

static_assert(TYPE_DATE == TYPE_NUMBER + 1 && TYPE_TEXT == TYPE_NUMBER + 2,
    "the suffixes are in the order of enum type");

INLINE unsigned
suffix_for(enum type type)
{
	return 1U << (type - TYPE_NUMBER);
}

INLINE enum type
type_of_suffix(unsigned bit)
{
	return (enum type)(TYPE_NUMBER + __builtin_ctz(bit));
}

/* A key column, and its values in one batch. */
struct key_column {
	size_t column;
	enum type type;
	struct period period; /* if set, dates are rounded down to it */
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

/* Reads the selected rows' values into `key`. False after a cell error. */
bool key_column_read(
    struct key_column *key, struct batch *batch, enum strictness strictness);

/*
 * Appends the key of the index'th selected row, after key_column_read. For an
 * empty cell or a missing value, appends nothing and returns false.
 */
bool add_cell_key(struct buffer *out, const struct key_column *key,
    struct batch *batch, size_t index);

#endif

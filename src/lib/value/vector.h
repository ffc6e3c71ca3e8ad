/*
 * A vector has one item for each selected row of a batch, and a tag that gives
 * the items' type. Expressions, kernels and aggregates all pass vectors.
 *
 * There are two ways to make one. vector_of_numbers and its relatives wrap an
 * array that the caller owns. An expression's result has a type that may vary
 * from row to row, so it is built item by item, after vector_start. Such a
 * vector is of TYPE_NUMBER until an item does not fit a struct number.
 * That item is "boxed" in `values`, and the vector becomes TYPE_MIXED.
 *
 * A vector belongs to one thread at a time, and never owns the bytes of a text.
 */
#ifndef WEIR_VALUE_VECTOR_H
#define WEIR_VALUE_VECTOR_H

#include "lib/value/instant.h"

/* This kind of number says that the item is in the vector's `values`. */
#define NUMBER_BOXED 4

static_assert(NUMBER_BOXED > NUMBER_REFUSED && NUMBER_MISSING == 0 &&
	NUMBER_EXACT == 1 && NUMBER_REAL == 2,
    "kinds are told apart by their bits and their order");

struct vector {
	enum type type;
	const void *items; /* read these through vector_numbers and the like */

	/* Only a vector that is built item by item has these fields. */
	struct number *numbers; /* owned by the vector, as `values` is */
	struct value *values;   /* for dates, texts and long exact numbers */
	size_t count, numbers_capacity, values_capacity;
};

/* Defines vector_of_NAME, which wraps an array, and its inverse vector_NAME. */
#define VECTOR_TYPE(name, tag, item)                                  \
	INLINE struct vector vector_of_##name(const item *items)      \
	{                                                             \
		return (struct vector){ tag, items };                 \
	}                                                             \
	INLINE const item *vector_##name(const struct vector *vector) \
	{                                                             \
		assert(vector->type == (tag));                        \
		return vector->items;                                 \
	}

VECTOR_TYPE(numbers, TYPE_NUMBER, struct number)
VECTOR_TYPE(dates, TYPE_DATE, struct date)
VECTOR_TYPE(texts, TYPE_TEXT, struct text) /* padded; empty if missing */
VECTOR_TYPE(wides, TYPE_WIDE, struct wide_decimal)
VECTOR_TYPE(ratios, TYPE_RATIO, uint128)
VECTOR_TYPE(instants, TYPE_INSTANT, struct instant)
VECTOR_TYPE(groups, TYPE_GROUP, uint32_t)

/* Gives a zeroed or used vector room for `count` items, which are undefined. */
void vector_start(struct vector *vector, size_t count);

/* Gives `values` the same room, and makes the vector TYPE_MIXED. */
void vector_start_boxes(struct vector *vector);

/* Copies the unboxed items to `values`, which then holds every item. */
void vector_box_all(struct vector *vector);

/* Returns true if the item is neither missing nor boxed. */
INLINE bool
is_unboxed(struct number number)
{
	return number.kind - 1U < NUMBER_REAL;
}

INLINE struct value
value_of_number(struct number number)
{
	return number.kind == NUMBER_MISSING ? NO_VALUE :
					       value_of_wide(wide_of(number));
}

/* Copies field by field, since a wide load of fresh stores would stall. */
INLINE void
copy_value(struct value *to, const struct value *from)
{
	to->type = from->type;
	if (from->type == TYPE_TEXT) {
		to->text.data = from->text.data;
		to->text.len = from->text.len;
	} else if (from->type == TYPE_DATE)
		to->date = from->date;
	else
		to->number = wide_copy(from->number);
}

/* Like vector_get, but faster in a loop. */
INLINE void
vector_load(const struct vector *vector, size_t i, struct value *to)
{
	const struct number number = vector->numbers[i];

	if (number.kind == NUMBER_BOXED)
		copy_value(to, &vector->values[i]);
	else {
		to->type =
		    number.kind == NUMBER_MISSING ? TYPE_NONE : TYPE_NUMBER;
		to->number = wide_of(number);
	}
}

/* Stores `value` as boxed item `i`. The bytes of a text are not copied. */
INLINE void
vector_box(struct vector *vector, size_t i, const struct value *value)
{
	if (unlikely(vector->type != TYPE_MIXED))
		vector_start_boxes(vector);
	copy_value(&vector->values[i], value);
	vector->numbers[i] = (struct number){ .kind = NUMBER_BOXED };
}

INLINE struct value
vector_get(const struct vector *vector, size_t i)
{
	return vector->numbers[i].kind == NUMBER_BOXED ?
	    vector->values[i] :
	    value_of_number(vector->numbers[i]);
}

INLINE void
vector_put_missing(struct vector *vector, size_t i)
{
	vector->numbers[i] = (struct number){ .kind = NUMBER_MISSING };
}

INLINE void
vector_put_wide(struct vector *vector, size_t i, struct wide_decimal wide)
{
	if (wide.inexact)
		vector->numbers[i] =
		    (struct number){ .real = wide.real, .kind = NUMBER_REAL };
	else if (wide.digits < EXACT_LIMIT && wide.digits > -EXACT_LIMIT)
		vector->numbers[i] =
		    (struct number){ .digits = (int64_t)wide.digits,
			    .scale = wide.scale,
			    .kind = NUMBER_EXACT };
	else
		vector_box(vector, i,
		    &(struct value){ TYPE_NUMBER, .number = wide_copy(wide) });
}

INLINE void
vector_put(struct vector *vector, size_t i, const struct value *value)
{
	if (value->type == TYPE_NUMBER)
		vector_put_wide(vector, i, value->number);
	else if (value->type == TYPE_NONE)
		vector_put_missing(vector, i);
	else
		vector_box(vector, i, value);
}

INLINE void
vector_copy_item(struct vector *to, const struct vector *from, size_t i)
{
	if (from->numbers[i].kind == NUMBER_BOXED)
		vector_box(to, i, &from->values[i]);
	else
		to->numbers[i] = from->numbers[i];
}

/* Holds the texts that vectors point to. A zeroed arena is empty. */
struct arena {
	struct arena_page *pages;
};

/* Returns a padded copy, which lasts until the arena is cleared. */
struct text arena_keep(struct arena *arena, struct text text);
void arena_clear(struct arena *arena);
void arena_free(struct arena *arena);

#endif

/* The values of one node of an expression, by their row's place in the run. */
#ifndef WEIR_VALUE_VECTOR_H
#define WEIR_VALUE_VECTOR_H

#include "lib/value/value.h"

/* A kind of number that says to look among the values. */
#define NUMBER_BOXED 4

static_assert(NUMBER_BOXED > NUMBER_REFUSED && NUMBER_MISSING == 0 &&
	NUMBER_EXACT == 1 && NUMBER_REAL == 2,
    "kinds are told apart by their bits and their order");

/* A zeroed one is empty. Only the rows that were selected have items. */
struct vector {
	struct number *numbers;
	struct value *values; /* for dates, texts, and long exact numbers */
	size_t count, numbers_capacity, values_capacity;
	bool has_boxes;
};

/* Gives it room for `count` undefined items. */
void vector_start(struct vector *, size_t count);

/* Gives `values` the same room. */
void vector_start_boxes(struct vector *);

/* Makes `values` hold every item. */
void vector_box_all(struct vector *);

/* Whether it is a number, and is neither missing nor boxed. */
INLINE bool
is_plain(struct number number)
{
	return number.kind - 1U < NUMBER_REAL;
}

INLINE struct value
value_of_number(struct number number)
{
	return number.kind == NUMBER_MISSING ? NO_VALUE :
					       value_of_wide(wide_of(number));
}

/* Part by part: to load the whole of a value that was just made would stall. */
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

/* A text is not copied. */
INLINE void
vector_box(struct vector *vector, size_t i, const struct value *value)
{
	if (unlikely(!vector->has_boxes))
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

/* Where the texts of a run's vectors lie. A zeroed one is empty. */
struct arena {
	struct arena_page *pages;
};

/* A padded copy, which lasts until the arena is cleared. */
struct text arena_keep(struct arena *, struct text);
void arena_clear(struct arena *);

#endif

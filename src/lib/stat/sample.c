/* Order statistics by quickselect. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/stat/sample.h"

typedef bool less_than(const union ranked *lesser, const union ranked *greater);

static size_t
capacity_for(uint64_t count)
{
	return count < 2 ? 1 : (size_t)2 << (63 - __builtin_clzll(count - 1));
}

static void
make_room(struct sample *s)
{
	if ((s->count & (s->count - 1)) == 0)
		s->words = reallocate(s->words, capacity_for(s->count + 1),
		    s->wide ? sizeof(*s->items) : sizeof(*s->words));
}

static struct number
number_at(const struct sample *s, size_t i)
{
	return s->wide ? s->items[i].number :
			 (struct number){ .digits = s->words[i],
				 .scale = s->scale,
				 .kind = NUMBER_EXACT };
}

static void
widen(struct sample *s)
{
	union ranked *const items =
	    reallocate(NULL, capacity_for(s->count), sizeof(*items));

	for (size_t i = 0; i < s->count; i++)
		items[i].number = number_at(s, i);
	free(s->words);
	s->items = items;
	s->wide = true;
}

static bool
rescale(struct sample *s, int scale)
{
	for (size_t i = 0; i < s->count; i++)
		if (!fits_scaled(s->words[i], scale - s->scale))
			return false;
	for (size_t i = 0; i < s->count; i++)
		s->words[i] *= powers_of_ten[scale - s->scale];
	s->scale = scale;
	return true;
}

/* Tests whether `number` can join `words`, rescaling them if necessary. */
static bool
fits_word(struct sample *s, struct number number)
{
	if (number.kind != NUMBER_EXACT)
		return false;
	if (s->count == 0 || number.scale > s->scale)
		return rescale(s, number.scale);
	return fits_scaled(number.digits, s->scale - number.scale);
}

void
sample_add_slow(struct sample *s, struct number number)
{
	if (!s->wide && !fits_word(s, number))
		widen(s);
	make_room(s);
	if (s->wide)
		s->items[s->count++].number = number;
	else
		s->words[s->count++] =
		    number.digits * powers_of_ten[s->scale - number.scale];
}

void
sample_add_ratio(struct sample *s, uint128 ratio)
{
	s->wide = true;
	make_room(s);
	s->items[s->count++].ratio = ratio;
}

/* Pseudo-random pivots keep patterned data from slowing a selection. */
static size_t
random_below(uint64_t *state, size_t count)
{
	assert(count > 0);
	*state = *state * UINT64_C(6364136223846793005) + 1;
	return (*state >> 16) % count;
}

/*
 * Moves the words below `bound` to the front of [low, end), and returns where
 * they end. The loop has no branch to mispredict.
 */
static size_t
partition(int64_t *words, size_t low, size_t end, int64_t bound)
{
	for (size_t i = low; i < end; i++) {
		const int64_t word = words[i];

		words[i] = words[low];
		words[low] = word;
		low += word < bound;
	}
	return low;
}

/*
 * Reorders [low, end) so that index `rank` holds the word that sorting would
 * put there, and no smaller word follows it. select_item does the same for
 * items.
 */
static void
select_word(int64_t *words, size_t low, size_t end, size_t rank)
{
	for (uint64_t state = end; low <= rank && rank < end;) {
		const int64_t pivot =
		    words[low + random_below(&state, end - low)];
		const size_t lesser = partition(words, low, end, pivot);

		if (rank < lesser)
			end = lesser;
		else
			low = lesser > low ?
			    lesser :
			    partition(words, low, end, pivot + 1);
	}
}

static void
swap(union ranked *a, union ranked *b)
{
	const union ranked held = *a;

	*a = *b;
	*b = held;
}

static void
select_item(
    union ranked *items, size_t low, size_t end, size_t rank, less_than *less)
{
	uint64_t state = end;

	for (size_t high = end - 1; low < high;) {
		swap(&items[low],
		    &items[low + random_below(&state, high - low + 1)]);
		const union ranked pivot = items[low];
		size_t i = low, j = high;

		for (;; swap(&items[i++], &items[j--])) {
			while (less(&items[i], &pivot))
				i++;
			while (less(&pivot, &items[j]))
				j--;
			if (i >= j)
				break;
		}
		if (rank <= j)
			high = j;
		else
			low = j + 1;
	}
}

static bool
number_less(const union ranked *a, const union ranked *b)
{
	return number_compare(a->number, b->number) < 0;
}

/* No value before index `low` may exceed a value from `low` onward. */
static struct wide_decimal
select_number(struct sample *s, size_t low, size_t rank)
{
	if (s->wide)
		select_item(s->items, low, s->count, rank, number_less);
	else
		select_word(s->words, low, s->count, rank);
	return wide_of(number_at(s, rank));
}

struct wide_decimal
sample_percentile(struct sample *s, struct number percent)
{
	assert(s->count > 0 && percent.kind == NUMBER_EXACT);
	const int128 unit = (int128)powers_of_ten[percent.scale] * 100;
	const int128 position = (int128)(s->count - 1) * percent.digits;
	const size_t rank = (size_t)(position / unit);
	const struct wide_decimal low = select_number(s, 0, rank);

	if (position % unit == 0)
		return low;
	const struct wide_decimal gap =
	    wide_subtract(select_number(s, rank + 1, rank + 1), low);

	return wide_add(low,
	    wide_multiply(gap, wide_exact(position % unit, percent.scale + 2)));
}

static bool
ratio_less(const union ranked *a, const union ranked *b)
{
	return a->ratio < b->ratio;
}

void
sample_middle_ratios(struct sample *s, uint128 middle[2])
{
	const size_t lower = (s->count - 1) / 2, upper = s->count / 2;

	assert(s->count > 0);
	select_item(s->items, 0, s->count, lower, ratio_less);
	if (upper > lower)
		select_item(s->items, upper, s->count, upper, ratio_less);
	middle[0] = s->items[lower].ratio;
	middle[1] = s->items[upper].ratio;
}

#include "stat/select.h"

static void
swap(union ranked *a, union ranked *b)
{
	const union ranked held = *a;

	*a = *b;
	*b = held;
}

/* Hoare's selection. Scattered pivots keep patterned data from slowing it. */
void
select_pair(union ranked *items, size_t count, size_t rank, ranking *less)
{
	uint64_t scatter = count;

	for (size_t low = 0, high = count - 1; low < high;) {
		scatter = scatter * UINT64_C(6364136223846793005) + 1;
		swap(&items[low],
		    &items[low + (scatter >> 16) % (high - low + 1)]);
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
	for (size_t i = rank + 2; i < count; i++)
		if (less(&items[i], &items[rank + 1]))
			swap(&items[i], &items[rank + 1]);
}

static bool
number_less(const union ranked *a, const union ranked *b)
{
	return number_compare(a->number, b->number) < 0;
}

struct amount
percentile(union ranked *items, size_t count, struct number percent)
{
	const int128 unit = (int128)powers_of_ten[percent.scale] * 100;
	const int128 position = (int128)(count - 1) * percent.digits;
	const size_t rank = (size_t)(position / unit);

	select_pair(items, count, rank, number_less);
	const struct amount low = amount_of(items[rank].number);

	if (position % unit == 0)
		return low;
	return amount_add(low,
	    amount_multiply(
		amount_subtract(amount_of(items[rank + 1].number), low),
		amount_exact(position % unit, percent.scale + 2)));
}

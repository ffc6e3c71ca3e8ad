/* Character sets, and the Unicode classes and capitals that fill them. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/regex/charset.h"
#include "lib/regex/class_data.h"

void
charset_add(struct charset *set, uint32_t first, uint32_t last)
{
	if (set->count > 0 && set->ranges[set->count - 1].last + 1 == first) {
		set->ranges[set->count - 1].last = last;
		return;
	}
	ENLARGE(set->ranges, set->capacity, set->count + 1);
	set->ranges[set->count++] = (struct point_range){ first, last };
}

void
charset_add_classes(struct charset *set, unsigned classes)
{
	for (size_t i = 0; i + 1 < class_spans_count; i++)
		if (class_spans[i].value & classes)
			charset_add(set, class_spans[i].point,
			    class_spans[i + 1].point - 1);
}

void
charset_add_word(struct charset *set)
{
	charset_add_classes(set, CLASS_ALPHA | CLASS_DIGIT);
	charset_add(set, '_', '_');
}

/* Returns the index in `capitals` of the first entry at or above `point`. */
static size_t
find_small_letter(uint32_t point)
{
	size_t low = 0, high = capitals_count;

	while (low < high) {
		const size_t middle = (low + high) / 2;

		if (capitals[middle].point < point)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

uint32_t
capital_of(uint32_t point)
{
	const size_t i = find_small_letter(point);

	return i < capitals_count && capitals[i].point == point ?
	    capitals[i].value :
	    point;
}

static int
compare_ranges(const void *left, const void *right)
{
	const struct point_range *const a = left, *const b = right;

	return ORDER(a->first, b->first);
}

static void
merge_ranges(struct charset *set)
{
	size_t kept = 0;

	if (set->count < 2)
		return;
	qsort(set->ranges, set->count, sizeof(*set->ranges), compare_ranges);
	for (size_t i = 1; i < set->count; i++) {
		struct point_range *const last = &set->ranges[kept];

		if (set->ranges[i].first <= last->last + 1)
			last->last = MAX(last->last, set->ranges[i].last);
		else
			set->ranges[++kept] = set->ranges[i];
	}
	set->count = kept + 1;
}

void
charset_finish(struct charset *set, bool ignore_case)
{
	merge_ranges(set);
	if (!ignore_case)
		return;
	for (size_t i = 0, count = set->count; i < count; i++) {
		const struct point_range range = set->ranges[i];

		for (size_t j = find_small_letter(range.first);
		     j < capitals_count && capitals[j].point <= range.last; j++)
			charset_add(set, capitals[j].value, capitals[j].value);
	}
	merge_ranges(set);
}

bool
charset_has(const struct charset *set, uint32_t point)
{
	size_t low = 0, high = set->count;

	while (low < high) {
		const size_t middle = (low + high) / 2;

		if (point > set->ranges[middle].last)
			low = middle + 1;
		else if (point < set->ranges[middle].first)
			high = middle;
		else
			return !set->negated;
	}
	return set->negated;
}

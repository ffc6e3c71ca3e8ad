/* The journal and the sorter of points give back just what they were given. */

#include <stdlib.h>

#include "check.h"
#include "lib/base/memory.h"
#include "query/series/journal.h"
#include "query/series/sort.h"

#define COUNT 60000

static uint32_t series[COUNT];
static struct instant times[COUNT];
static uint64_t words[2 * COUNT + PADDING];
static struct text texts[COUNT];

/* The points that are due, by their place in the input. */
static size_t due[COUNT], taken, payload_size;
static bool reversed;

static struct points
make_points(void)
{
	const int spread = (int)random_below(64);

	for (size_t i = 0; i < COUNT; i++) {
		series[i] = (uint32_t)random_below(3);
		times[i] = instant_at((int64_t)(random_word() >> spread) - 5,
		    random_below(2) * 7, GRAIN_SECOND);
		words[2 * i] = random_word() >> spread;
		words[2 * i + 1] = i / 5000;
		texts[i] = (struct text){ (const char *)&words[2 * i], i % 17 };
	}
	taken = 0;
	if (payload_size == 0)
		return (struct points){ COUNT, series, times, texts };
	return (struct points){ COUNT, series, times, words };
}

static void
consume(void *given, const struct points *points)
{
	for (size_t i = 0; i < points->count && taken < COUNT; i++) {
		const size_t from = due[taken++];

		CHECK(points->series[i] == series[from]);
		CHECK(instant_compare(points->times[i], times[from]) == 0);
		CHECK(points->times[i].grain == GRAIN_SECOND);
		CHECK(text_equal(point_payload(points, payload_size, i),
		    point_payload(given, payload_size, from)));
	}
}

static void
test_journal(size_t memory)
{
	struct journal journal;
	struct points all = make_points();

	journal_init(&journal, payload_size, memory);
	for (size_t first = 0; first < COUNT;) {
		const struct points some =
		    points_slice(&all, payload_size, first, random_below(3000));

		journal_add(&journal, &some);
		first += some.count;
	}
	for (size_t i = 0; i < COUNT; i++)
		due[i] = reversed ? COUNT - 1 - i : i;
	journal_replay(&journal, reversed, consume, &all);
	CHECK(taken == COUNT);
}

static int
compare_due(const void *left, const void *right)
{
	const size_t a = *(const size_t *)left, b = *(const size_t *)right;
	const int order = series[a] != series[b] ?
	    ORDER(series[a], series[b]) :
	    instant_compare(times[a], times[b]);

	return order != 0 ? order : reversed ? ORDER(b, a) : ORDER(a, b);
}

static void
test_sorter(size_t memory)
{
	struct point_sorter sorter;
	struct points all = make_points();

	point_sorter_init(&sorter, payload_size, true, reversed, NULL, memory);
	for (size_t i = 0; i < COUNT; i++)
		due[i] = i;
	qsort(due, COUNT, sizeof(*due), compare_due);
	point_sorter_add(&sorter, &all);
	point_sorter_finish(&sorter, consume, &all);
	CHECK(taken == COUNT);
}

int
main(void)
{
	for (unsigned round = 0; round < 16; round++) {
		const size_t memory = round & 1 ? 600000 : DEFAULT_SORT_MEMORY;

		payload_size = round & 2 ? 16 : 0;
		reversed = (round & 4) != 0;
		test_journal(memory);
		test_sorter(memory);
	}
	return failures > 0;
}

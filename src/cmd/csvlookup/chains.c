/*
 * The rows that share a key, for --all and --asof. A counting sort puts each
 * key's rows side by side, and a binary search then finds a time among them.
 */

#include <stdlib.h>

#include "cmd/csvlookup/lookup.h"
#include "lib/base/memory.h"

static struct link *links;

/* A chain goes by the number of its first row, n, and ends at starts[n + 1]. */
static uint32_t *starts;
static uint32_t *chain_numbers; /* by row, plus one; 0 for a row with no key */

static void
count_link(const char *row, const char *first)
{
	const size_t chain = notes_of(first).number;

	chain_numbers[notes_of(row).number] = (uint32_t)chain + 1;
	starts[chain + 2]++;
}

static int
compare_links(const void *left, const void *right)
{
	const struct link *const a = left, *const b = right;
	const int order = instant_compare(a->time, b->time);

	return order != 0 ?
	    order :
	    ORDER(notes_of(a->row).number, notes_of(b->row).number);
}

static void
sort_chain(struct link *chain, size_t count)
{
	size_t i = 1;

	while (
	    i < count && instant_compare(chain[i - 1].time, chain[i].time) < 0)
		i++;
	if (i >= count)
		return;
	qsort(chain, count, sizeof(*chain), compare_links);
	for (i = 1; !job.all_partners && i < count; i++)
		if (instant_compare(chain[i - 1].time, chain[i].time) == 0)
			die("%s:%zu: the row repeats the %s of line %zu; %s, or give --all for a row with each",
			    job.table.source.name.text,
			    store_line(&job.store, chain[i].row),
			    job.key_names != NULL ? "key and the time" : "time",
			    store_line(&job.store, chain[i - 1].row),
			    job.key_names != NULL ?
				"remove one" :
				"if they are separate series, name those with -k; otherwise remove one");
}

void
chains_build(void)
{
	struct store *const store = &job.store;
	size_t number = 0;

	starts = allocate(store->count + 2, sizeof(*starts));
	chain_numbers = allocate(store->count, sizeof(*chain_numbers));
	links = allocate(store->count, sizeof(*links));
	store_index_in_order(store, count_link);
	for (size_t n = 0; n < store->count; n++)
		starts[n + 2] += starts[n + 1];

	/* Filling chain n moves starts[n + 1] from its start to its end. */
	for (struct walk w = { 0 }; store_walk(store, &w, store->span_count);
	     number++)
		if (chain_numbers[number] != 0)
			links[starts[chain_numbers[number]]++] =
			    (struct link){ notes_of(w.row).time, w.row };
	free(chain_numbers);
	for (size_t n = 0; job.time_names != NULL && n < store->count; n++)
		sort_chain(links + starts[n], starts[n + 1] - starts[n]);
}

struct links
chain_of(const char *row)
{
	const size_t n = notes_of(row).number;

	return (struct links){ links + starts[n], links + starts[n + 1] };
}

struct links
latest_links(struct links chain, struct instant time)
{
	const struct link *low = chain.first, *high = chain.end;

	while (low < high) {
		const struct link *const middle = low + (high - low) / 2;

		if (instant_compare(middle->time, time) <= 0)
			low = middle + 1;
		else
			high = middle;
	}
	while (low > chain.first &&
	    instant_compare(low[-1].time, high[-1].time) == 0)
		low--;
	return (struct links){ low, high };
}

/*
 * Groups characters into as few symbols as the pattern's sets allow, by
 * partition refinement: all spans start as one symbol, and each set splits the
 * symbols that it covers only in part.
 */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/regex/program.h"

/* The word characters count as one more set. */
static const struct charset *
set_at(const struct regex *regex, size_t i)
{
	return i < regex->set_count ? &regex->sets[i] : &regex->word;
}

static int
compare_points(const void *left, const void *right)
{
	const uint32_t *const a = left, *const b = right;

	return ORDER(*a, *b);
}

/* A span starts wherever a range starts or ends. */
static void
cut_spans(const struct regex *regex, struct alphabet *alphabet)
{
	size_t count = 1;

	for (size_t i = 0; i <= regex->set_count; i++)
		count += 2 * set_at(regex, i)->count;
	uint32_t *const starts = allocate(count, sizeof(*starts));

	for (size_t i = 0, next = 1; i <= regex->set_count; i++)
		for (size_t j = 0; j < set_at(regex, i)->count; j++) {
			starts[next++] = set_at(regex, i)->ranges[j].first;
			starts[next++] = set_at(regex, i)->ranges[j].last + 1;
		}
	qsort(starts, count, sizeof(*starts), compare_points);
	alphabet->starts = starts;
	alphabet->spans = 1;
	for (size_t i = 1; i < count; i++)
		if (starts[i] != starts[alphabet->spans - 1])
			starts[alphabet->spans++] = starts[i];
}

static size_t
span_of(const struct alphabet *alphabet, uint32_t point)
{
	size_t low = 0;

	for (size_t count = alphabet->spans; count > 1; count -= count / 2)
		if (alphabet->starts[low + count / 2] <= point)
			low += count / 2;
	return low;
}

/* The state of one symbol during refinement by one set. */
struct split {
	uint32_t spans, inside; /* its spans: all, and those in the set */
	uint32_t new_symbol;    /* for those in the set, or SYMBOL_END */
	size_t set;             /* 1 + the last set that had any of its spans */
};

static void
count_inside(
    struct alphabet *alphabet, struct split *splits, size_t span, size_t set)
{
	struct split *const split = &splits[alphabet->symbols[span]];

	if (split->set != set + 1)
		*split = (struct split){ split->spans, 0, SYMBOL_END, set + 1 };
	split->inside++;
}

/* Gives a span in the set a new symbol, if the set splits the old symbol. */
static void
relabel_span(struct alphabet *alphabet, struct split *splits, size_t span)
{
	const uint32_t symbol = alphabet->symbols[span];
	struct split *const split = &splits[symbol];

	if (split->new_symbol == SYMBOL_END)
		split->new_symbol = split->inside == split->spans ?
		    symbol :
		    (uint32_t)alphabet->count++;
	split->spans--;
	splits[split->new_symbol].spans++;
	alphabet->symbols[span] = split->new_symbol;
}

static void
split_symbols(struct regex *regex, struct split *splits, size_t set)
{
	struct alphabet *const alphabet = &regex->alphabet;
	const struct charset *const members = set_at(regex, set);

	for (int pass = 0; pass < 2; pass++)
		for (size_t i = 0; i < members->count; i++) {
			const struct point_range range = members->ranges[i];
			const size_t last = span_of(alphabet, range.last);

			for (size_t span = span_of(alphabet, range.first);
			     span <= last; span++)
				if (pass == 0)
					count_inside(
					    alphabet, splits, span, set);
				else
					relabel_span(alphabet, splits, span);
		}
}

void
make_alphabet(struct regex *regex)
{
	struct alphabet *const alphabet = &regex->alphabet;

	cut_spans(regex, alphabet);
	struct split *const splits =
	    allocate(alphabet->spans + 1, sizeof(*splits));

	alphabet->symbols = allocate(alphabet->spans, sizeof(uint32_t));
	for (size_t span = 0; span < alphabet->spans; span++)
		alphabet->symbols[span] = SYMBOL_END + 1;
	splits[SYMBOL_END + 1].spans = (uint32_t)alphabet->spans;
	alphabet->count = SYMBOL_END + 2;
	for (size_t set = 0; set <= regex->set_count; set++)
		split_symbols(regex, splits, set);
	free(splits);

	alphabet->examples = allocate(alphabet->count, sizeof(uint32_t));
	for (size_t span = 0; span < alphabet->spans; span++)
		alphabet->examples[alphabet->symbols[span]] =
		    alphabet->starts[span];
	for (uint32_t byte = 0; byte < 0x80; byte++)
		alphabet->of_byte[byte] = symbol_of(regex, byte);
}

uint32_t
symbol_of(const struct regex *regex, uint32_t point)
{
	const struct alphabet *const alphabet = &regex->alphabet;

	return alphabet
	    ->symbols[span_of(alphabet, subject_point(regex, point))];
}

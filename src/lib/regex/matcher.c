/* Runs subjects through the lazy DFA, singly or interleaved. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/regex/automaton.h"

/* A prefilter chosen on MAX_SUBJECTS samples serves for this many subjects. */
#define PREFILTER_LIFE 65536

#define CACHED_POINTS 256
#define INTERLEAVE 4

static_assert(MAX_SUBJECTS % INTERLEAVE == 0, "the last walk would overrun");

struct matcher {
	struct automaton automaton;
	const struct prefilter *prefilter;
	size_t prefilter_life; /* subjects left until the next choice */

	/* Saves a binary search for each non-ASCII character. */
	struct cached_symbol {
		uint32_t point, symbol;
	} symbol_cache[CACHED_POINTS];
};

struct matcher *
matcher_new(const struct regex *regex, size_t cache_size)
{
	struct matcher *const matcher = allocate(1, sizeof(*matcher));

	automaton_init(&matcher->automaton, regex, cache_size);
	return matcher;
}

void
matcher_free(struct matcher *matcher)
{
	automaton_free(&matcher->automaton);
	free(matcher);
}

INLINE uint32_t
take_symbol(struct matcher *matcher, struct text *rest)
{
	const struct regex *const regex = matcher->automaton.regex;

	if (rest->len == 0)
		return SYMBOL_END;
	const unsigned char byte = (unsigned char)rest->data[0];

	if (byte < 0x80) {
		*rest = text_after(*rest, 1);
		return regex->alphabet.of_byte[byte];
	}
	const uint32_t point = utf8_take(rest);
	struct cached_symbol *const known =
	    &matcher->symbol_cache[point % CACHED_POINTS];

	if (known->point != point)
		*known =
		    (struct cached_symbol){ point, symbol_of(regex, point) };
	return known->symbol;
}

enum match
match_text(struct matcher *matcher, struct text subject)
{
	struct automaton *const a = &matcher->automaton;
	const struct edge *const start = a->start;
	const struct edge *const unbuilt = final_state(a, MATCH_UNKNOWN);
	const struct edge *state = start;

	for (struct text rest = subject; state >= start;) {
		const uint32_t symbol = take_symbol(matcher, &rest);

		state = likely(state[symbol].to != unbuilt) ?
		    state[symbol].to :
		    automaton_extend(a, state, symbol);
	}
	if (state == final_state(a, MATCH_NO))
		return MATCH_NO;
	return a->regex->referenced != 0 ? backtrack(a->regex, subject) :
					   MATCH_YES;
}

/* Loads 8 bytes. Bytes past the end become 0xff, which maps to SYMBOL_END. */
INLINE uint64_t
word_at(struct text subject, size_t at)
{
	static const uint64_t ends[] = { UINT64_MAX, UINT64_MAX << 8,
		UINT64_MAX << 16, UINT64_MAX << 24, UINT64_MAX << 32,
		UINT64_MAX << 40, UINT64_MAX << 48, UINT64_MAX << 56, 0 };

	return load64(subject.data + at) | ends[MIN(subject.len - at, 8)];
}

/* Advances INTERLEAVE subjects by 8 bytes. An index may appear twice. */
INLINE void
walk_interleaved(const uint32_t *symbols, const struct text *subjects,
    size_t at, const uint16_t *indices, const struct edge **states)
{
	const struct edge *state[INTERLEAVE];
	uint64_t word[INTERLEAVE];

#pragma GCC unroll 4
	for (size_t i = 0; i < INTERLEAVE; i++) {
		state[i] = states[indices[i]];
		word[i] = word_at(subjects[indices[i]], at);
	}
#pragma GCC unroll 8
	for (int byte = 0; byte < 8; byte++)
#pragma GCC unroll 4
		for (size_t i = 0; i < INTERLEAVE; i++) {
			state[i] = state[i][symbols[word[i] & 0xff]].to;
			word[i] >>= 8;
		}
#pragma GCC unroll 4
	for (size_t i = 0; i < INTERLEAVE; i++)
		states[indices[i]] = state[i];
}

/*
 * Walks the listed subjects to final states, overwriting `indices`. Each
 * transition waits for the previous load, and the end of a walk is hard to
 * predict. Therefore several walks are interleaved, and each round advances all
 * undecided subjects by 8 bytes without a branch.
 */
static NOINLINE void
walk_together(const struct automaton *a, const struct text *subjects,
    uint16_t *restrict indices, size_t count,
    const struct edge **restrict states)
{
	const uint32_t *const symbols = a->regex->alphabet.of_byte;
	const struct edge *const start = a->start;

	for (size_t at = 0, kept; count > 0; at += 8, count = kept) {
		for (size_t i = count; i % INTERLEAVE != 0; i++)
			indices[i] = indices[count - 1];
		for (size_t i = 0; i < count; i += INTERLEAVE)
			walk_interleaved(
			    symbols, subjects, at, indices + i, states);
		kept = 0;
		for (size_t i = 0; i < count; i++) {
			const uint16_t index = indices[i];

			indices[kept] = index;
			kept += states[index] >= start;
		}
	}
}

/* Stores the indices of subjects that pass the prefilter; returns how many. */
static size_t
find_candidates(struct matcher *matcher, const struct text *subjects,
    size_t count, uint16_t *indices)
{
	if (matcher->prefilter_life < count) {
		matcher->prefilter =
		    choose_prefilter(matcher->automaton.regex, subjects, count);
		matcher->prefilter_life =
		    count * (PREFILTER_LIFE / MAX_SUBJECTS);
	}
	matcher->prefilter_life -= count;
	if (matcher->prefilter != NULL)
		return apply_prefilter(
		    matcher->prefilter, subjects, count, indices);
	for (size_t i = 0; i < count; i++)
		indices[i] = (uint16_t)i;
	return count;
}

void
match_ascii(struct matcher *matcher, const struct text *subjects, size_t count,
    unsigned char *results)
{
	const struct automaton *const a = &matcher->automaton;
	const struct edge *const yes = final_state(a, MATCH_YES);
	const struct edge *const inconclusive =
	    a->regex->referenced != 0 ? yes : final_state(a, MATCH_UNKNOWN);
	const struct edge *states[MAX_SUBJECTS];
	uint16_t indices[MAX_SUBJECTS], undecided[MAX_SUBJECTS];

	assert(count <= MAX_SUBJECTS);
	memset(results, MATCH_NO, count);
	count = find_candidates(matcher, subjects, count, indices);
	for (size_t i = 0; i < count; i++) {
		undecided[i] = indices[i];
		states[indices[i]] = a->start;
	}
	walk_together(a, subjects, undecided, count, states);
	for (size_t i = 0; i < count; i++) {
		const size_t index = indices[i];

		results[index] = states[index] == yes ? MATCH_YES : MATCH_NO;
		/* The walk met an unbuilt edge, or needs backtracking. */
		if (unlikely(states[index] >= inconclusive))
			results[index] =
			    (unsigned char)match_text(matcher, subjects[index]);
	}
}

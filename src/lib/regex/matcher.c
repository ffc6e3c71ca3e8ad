/* Takes subjects through the automaton. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/regex/automaton.h"

/* How many subjects go by before the best clue is chosen again. */
#define PREFILTER_LIFE 65536

#define REMEMBERED_POINTS 256
#define ABREAST 4

static_assert(MAX_SUBJECTS % ABREAST == 0, "the last walk would overrun");

struct matcher {
	struct automaton automaton;
	const struct prefilter *prefilter;
	size_t prefilter_life;

	/* Beyond ASCII, finding a character's symbol takes a search. */
	struct remembered {
		uint32_t point, symbol;
	} remembered[REMEMBERED_POINTS];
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
	struct remembered *const known =
	    &matcher->remembered[point % REMEMBERED_POINTS];

	if (known->point != point)
		*known = (struct remembered){ point, symbol_of(regex, point) };
	return known->symbol;
}

enum match
match_text(struct matcher *matcher, struct text subject)
{
	struct automaton *const a = &matcher->automaton;
	const struct edge *const start = a->start;
	const struct edge *const unmade = final_state(a, MATCH_UNKNOWN);
	const struct edge *state = start;

	for (struct text rest = subject; state >= start;) {
		const uint32_t symbol = take_symbol(matcher, &rest);

		state = likely(state[symbol].to != unmade) ?
		    state[symbol].to :
		    automaton_extend(a, state, symbol);
	}
	if (state == final_state(a, MATCH_NO))
		return MATCH_NO;
	return a->regex->referenced != 0 ? backtrack(a->regex, subject) :
					   MATCH_YES;
}

/* Ones past the subject's end, which make SYMBOL_END. */
INLINE uint64_t
word_at(struct text subject, size_t at)
{
	static const uint64_t ends[] = { UINT64_MAX, UINT64_MAX << 8,
		UINT64_MAX << 16, UINT64_MAX << 24, UINT64_MAX << 32,
		UINT64_MAX << 40, UINT64_MAX << 48, UINT64_MAX << 56, 0 };

	return load64(subject.data + at) | ends[MIN(subject.len - at, 8)];
}

/* Takes some subjects eight bytes further. A place may be given twice. */
INLINE void
walk_abreast(const uint32_t *symbols, const struct text *subjects, size_t at,
    const uint16_t *places, const struct edge **states)
{
	const struct edge *state[ABREAST];
	uint64_t word[ABREAST];

#pragma GCC unroll 4
	for (size_t i = 0; i < ABREAST; i++) {
		state[i] = states[places[i]];
		word[i] = word_at(subjects[places[i]], at);
	}
#pragma GCC unroll 8
	for (int byte = 0; byte < 8; byte++)
#pragma GCC unroll 4
		for (size_t i = 0; i < ABREAST; i++) {
			state[i] = state[i][symbols[word[i] & 0xff]].to;
			word[i] >>= 8;
		}
#pragma GCC unroll 4
	for (size_t i = 0; i < ABREAST; i++)
		states[places[i]] = state[i];
}

/*
 * Each edge waits for the one before, and where a walk ends is hard to predict.
 * So all the undecided subjects go eight bytes at a time, with no branch, and
 * several abreast.
 */
static NOINLINE void
walk_together(const struct automaton *a, const struct text *subjects,
    uint16_t *restrict places, size_t count,
    const struct edge **restrict states)
{
	const uint32_t *const symbols = a->regex->alphabet.of_byte;
	const struct edge *const start = a->start;

	for (size_t at = 0, kept; count > 0; at += 8, count = kept) {
		for (size_t i = count; i % ABREAST != 0; i++)
			places[i] = places[count - 1];
		for (size_t i = 0; i < count; i += ABREAST)
			walk_abreast(symbols, subjects, at, places + i, states);
		kept = 0;
		for (size_t i = 0; i < count; i++) {
			const uint16_t place = places[i];

			places[kept] = place;
			kept += states[place] >= start;
		}
	}
}

/* Lists the places of the subjects that are worth a walk. */
static size_t
find_candidates(struct matcher *matcher, const struct text *subjects,
    size_t count, uint16_t *places)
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
		    matcher->prefilter, subjects, count, places);
	for (size_t i = 0; i < count; i++)
		places[i] = (uint16_t)i;
	return count;
}

void
match_ascii(struct matcher *matcher, const struct text *subjects, size_t count,
    unsigned char *results)
{
	const struct automaton *const a = &matcher->automaton;
	const struct edge *const yes = final_state(a, MATCH_YES);
	const struct edge *const doubtful =
	    a->regex->referenced != 0 ? yes : final_state(a, MATCH_UNKNOWN);
	const struct edge *states[MAX_SUBJECTS];
	uint16_t places[MAX_SUBJECTS], undecided[MAX_SUBJECTS];

	memset(results, MATCH_NO, count);
	count = find_candidates(matcher, subjects, count, places);
	for (size_t i = 0; i < count; i++) {
		undecided[i] = places[i];
		states[places[i]] = a->start;
	}
	walk_together(a, subjects, undecided, count, states);
	for (size_t i = 0; i < count; i++) {
		const size_t place = places[i];

		results[place] = states[place] == yes ? MATCH_YES : MATCH_NO;
		if (unlikely(states[place] >= doubtful))
			results[place] =
			    (unsigned char)match_text(matcher, subjects[place]);
	}
}

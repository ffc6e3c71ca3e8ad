/*
 * One thread's lazy DFA: the subset construction on the Thompson program, done
 * one edge at a time as subjects need it. A state stands for the set of active
 * steps and the neighbour_class of the last character.
 */
#ifndef WEIR_REGEX_AUTOMATON_H
#define WEIR_REGEX_AUTOMATON_H

#include "lib/base/keyset.h"
#include "lib/regex/program.h"

/* A state is an array of edges, indexed by symbol. */
struct edge {
	const struct edge *to;
};

/*
 * The first states are the final ones: one for each enum match, leading only to
 * itself. An edge that is not yet built leads to MATCH_UNKNOWN. The DFA lets a
 * back-reference match any text, so backtracking must confirm such a MATCH_YES.
 */
#define FINAL_STATES (MATCH_UNKNOWN + 1)

struct automaton {
	const struct regex *regex;
	struct edge *edges;
	const struct edge *start; /* the first state that is not final */
	size_t max_states, max_key_bytes;
	struct keyset keys; /* each non-final state's class, then steps */
	bool anchored;      /* no match starts after the first character */

	/* Work space for building an edge. */
	uint64_t *reached; /* a bit for each step */
	uint32_t *pending, *key;
};

/* The cached states take about `size` bytes at most. */
void automaton_init(
    struct automaton *a, const struct regex *regex, size_t size);
void automaton_free(struct automaton *a);

/*
 * Builds the edge from `state` on `symbol`, and returns its target. If the
 * cache is full, all states but the start and the final states are dropped
 * first.
 */
const struct edge *automaton_extend(
    struct automaton *a, const struct edge *state, uint32_t symbol);

INLINE const struct edge *
final_state(const struct automaton *automaton, enum match match)
{
	return automaton->edges + match * automaton->regex->alphabet.count;
}

#endif

/*
 * A deterministic automaton whose states are made when first reached. A state
 * stands for the steps that are under way, and what the last character was.
 */
#ifndef WEIR_REGEX_AUTOMATON_H
#define WEIR_REGEX_AUTOMATON_H

#include "lib/base/keyset.h"
#include "lib/regex/program.h"

/* A state is an array of these, one for each symbol. */
struct edge {
	const struct edge *to;
};

/*
 * The first states are the values of enum match, and lead only to themselves.
 * An edge that is not yet made leads to MATCH_UNKNOWN. A back-reference takes
 * any text here, so MATCH_YES is then only a maybe.
 */
#define FINAL_STATES (MATCH_UNKNOWN + 1)

struct automaton {
	const struct regex *regex;
	struct edge *edges;
	const struct edge *start; /* the first state that is not final */
	size_t max_states, max_key_bytes;
	struct keyset keys; /* of the other states: a side, then steps */
	bool anchored;      /* no match starts after the first character */

	/* Room for making an edge. */
	uint64_t *reached;
	uint32_t *pending, *key;
};

void automaton_init(struct automaton *, const struct regex *, size_t size);
void automaton_free(struct automaton *);

/* Makes an edge and follows it. That may drop all states but the start. */
const struct edge *automaton_extend(
    struct automaton *, const struct edge *state, uint32_t symbol);

INLINE const struct edge *
final_state(const struct automaton *automaton, enum match match)
{
	return automaton->edges + match * automaton->regex->alphabet.count;
}

#endif

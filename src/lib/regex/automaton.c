/* The lazy DFA's subset construction and state cache. */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/regex/automaton.h"

/* The bytes that the keyset needs for each key, beyond the key itself. */
#define KEY_OVERHEAD 48

static size_t
bitmap_words(const struct regex *regex)
{
	return (regex->step_count + 63) / 64;
}

static void
reach(struct automaton *a, uint32_t at, size_t *pending)
{
	const uint64_t bit = UINT64_C(1) << at % 64;

	if ((a->reached[at / 64] & bit) == 0) {
		a->reached[at / 64] |= bit;
		a->pending[(*pending)++] = at;
	}
}

/*
 * Marks in a->reached every step that `steps` lead to without consuming a
 * character. Step 0 is always included, because a match may start anywhere.
 * Returns true as soon as it reaches STEP_MATCH.
 */
static bool
epsilon_closure(struct automaton *a, struct text steps, int32_t contexts)
{
	const struct regex *const regex = a->regex;
	size_t pending = 0;

	memset(a->reached, 0, bitmap_words(regex) * sizeof(*a->reached));
	reach(a, 0, &pending);
	for (size_t i = 0; i < steps.len; i += sizeof(uint32_t))
		reach(a, load32(steps.data + i), &pending);
	while (pending > 0) {
		const uint32_t at = a->pending[--pending];
		const struct regex_step step = regex->steps[at];

		if (step.action == STEP_MATCH)
			return true;
		if (step.action == STEP_FORK || step.action == STEP_JUMP)
			reach(a, step_target(regex, at), &pending);
		if (step.action == STEP_ASSERT ?
			(step.arg & contexts) != 0 :
			step.action != STEP_TAKE && step.action != STEP_JUMP)
			reach(a, at + 1, &pending);
	}
	return false;
}

/*
 * Builds in a->key the state that follows the reached steps on `point`, and
 * returns the key's length. A back-reference stays active, as .* would.
 */
static size_t
advance(struct automaton *a, uint32_t point)
{
	const struct regex *const regex = a->regex;
	size_t len = 0;

	a->key[len++] = side_of(regex, point);
	for (uint32_t word = 0; word < bitmap_words(regex); word++)
		for (uint64_t bits = a->reached[word]; bits != 0;
		     bits &= bits - 1) {
			const uint32_t at =
			    word * 64 + (uint32_t)__builtin_ctzll(bits);
			const struct regex_step step = regex->steps[at];

			if (step.action == STEP_BACK_REFERENCE)
				a->key[len++] = at;
			else if (step.action == STEP_TAKE &&
			    charset_has(&regex->sets[step.arg], point))
				a->key[len++] = at + 1;
		}
	return len;
}

static void
fill_state(struct automaton *a, size_t state, enum match match)
{
	const size_t symbols = a->regex->alphabet.count;

	for (size_t i = 0; i < symbols; i++)
		a->edges[state * symbols + i].to = final_state(a, match);
}

/* Returns the state with this key. A new state starts with no edges built. */
static const struct edge *
find_state(struct automaton *a, const uint32_t *padded_key, size_t len)
{
	const struct text key = { (const char *)padded_key,
		len * sizeof(*padded_key) };
	const uint32_t count = a->keys.count;
	const uint32_t id = keyset_add(&a->keys, key, keyset_hash(key));

	if (id == count)
		fill_state(a, FINAL_STATES + (size_t)id, MATCH_UNKNOWN);
	return a->start + id * a->regex->alphabet.count;
}

static void
flush_states(struct automaton *a)
{
	static const uint32_t key[1 + PADDING / sizeof(uint32_t)] = {
		SIDE_EDGE
	};

	keyset_free(&a->keys);
	find_state(a, key, 1);
}

static bool
is_anchored(struct automaton *a)
{
	const struct regex *const regex = a->regex;

	if (epsilon_closure(a, text_of(""), ~CONTEXTS_AFTER(SIDE_EDGE)))
		return false;
	for (size_t at = 0; at < regex->step_count; at++)
		if (regex->steps[at].action == STEP_TAKE &&
		    (a->reached[at / 64] >> at % 64 & 1) != 0)
			return false;
	return true;
}

/* Half of `size` is for edges, and half for keys, whose buffer doubles. */
void
automaton_init(struct automaton *a, const struct regex *regex, size_t size)
{
	const size_t symbols = regex->alphabet.count;
	const size_t fitting =
	    size / 2 / (symbols * sizeof(struct edge) + KEY_OVERHEAD);

	*a = (struct automaton){ .regex = regex,
		.max_states = MAX(2, fitting),
		.max_key_bytes = size / 4,
		.reached = allocate(bitmap_words(regex), sizeof(*a->reached)),
		.pending = allocate(regex->step_count, sizeof(*a->pending)),
		.key = allocate(regex->step_count + PADDING, sizeof(*a->key)) };
	a->edges = reallocate(
	    NULL, (FINAL_STATES + a->max_states) * symbols, sizeof(*a->edges));
	a->start = a->edges + FINAL_STATES * symbols;
	a->anchored = is_anchored(a);
	for (enum match match = MATCH_NO; match <= MATCH_UNKNOWN; match++)
		fill_state(a, match, match);
	flush_states(a);
}

void
automaton_free(struct automaton *a)
{
	keyset_free(&a->keys);
	free(a->edges);
	free(a->reached);
	free(a->pending);
	free(a->key);
}

const struct edge *
automaton_extend(struct automaton *a, const struct edge *state, uint32_t symbol)
{
	const struct regex *const regex = a->regex;
	const size_t id = (size_t)(state - a->start) / regex->alphabet.count;
	const struct text key = keyset_key(&a->keys, (uint32_t)id);
	const uint32_t point = regex->alphabet.examples[symbol];
	const enum neighbour_class after =
	    symbol == SYMBOL_END ? SIDE_EDGE : side_of(regex, point);
	struct edge *const edge = &a->edges[state - a->edges + symbol];

	if (epsilon_closure(a, text_after(key, sizeof(uint32_t)),
		CONTEXT(load32(key.data), after)))
		return edge->to = final_state(a, MATCH_YES);
	if (symbol == SYMBOL_END)
		return edge->to = final_state(a, MATCH_NO);
	const size_t len = advance(a, point);

	if (len == 1 && a->anchored)
		return edge->to = final_state(a, MATCH_NO);
	if (a->keys.count < a->max_states &&
	    a->keys.bytes.len + len * sizeof(*a->key) < a->max_key_bytes)
		return edge->to = find_state(a, a->key, len);
	flush_states(a);
	return find_state(a, a->key, len);
}

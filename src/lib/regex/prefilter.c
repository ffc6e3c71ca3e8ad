/*
 * Rules out most subjects before the DFA runs, by a SIMD search for two bytes
 * of a literal that every match must contain.
 */

#include "lib/base/buffer.h"
#include "lib/base/byte_vector.h"
#include "lib/regex/program.h"

#define MAX_GAP 15

/* A DFA walk costs about as much as searching for this many pairs. */
#define WALK_COST 10

/* Subjects up to this long are searched without a branch on their length. */
#define MAX_WIDTH 48

static_assert(MAX_WIDTH + MAX_GAP <= PADDING, "a search would overrun");

/* Returns byte | CASE_BIT if all the set's ASCII members agree on it, or 0. */
static unsigned char
only_byte(const struct regex *regex, const struct charset *set)
{
	const struct alphabet *const alphabet = &regex->alphabet;
	unsigned char only = 0;

	for (unsigned char byte = 0; byte < 0x80; byte++) {
		if (!charset_has(
			set, alphabet->examples[alphabet->of_byte[byte]]))
			continue;
		if (only != 0 && only != (byte | CASE_BIT))
			return 0;
		only = byte | CASE_BIT;
	}
	return only;
}

/* Stores the literal that must match from step `at`, and returns its length. */
static size_t
literal_at(const struct regex *regex, uint32_t at, unsigned char *literal)
{
	size_t len = 0;

	for (; len <= MAX_GAP; at++) {
		const struct regex_step step = regex->steps[at];

		if (step.action == STEP_JUMP && step.arg > 0)
			at = step_target(regex, at) - 1;
		else if (step.action == STEP_TAKE &&
		    (literal[len] = only_byte(regex, &regex->sets[step.arg])) !=
			0)
			len++;
		else if (step.action != STEP_MARK && step.action != STEP_ASSERT)
			break;
	}
	return len;
}

/*
 * Adds a pair for each path from step `at`. Fails if a path starts with no
 * literal, or meets `max` forks. A literal's first and last bytes are often
 * common punctuation, so an `inner` pair skips them in a long literal.
 */
static bool
add_pairs(const struct regex *regex, uint32_t at, bool inner, size_t max,
    struct prefilter *prefilter)
{
	unsigned char literal[MAX_GAP + 1];

	while (regex->steps[at].action == STEP_MARK ||
	    regex->steps[at].action == STEP_ASSERT)
		at++;
	if (regex->steps[at].action == STEP_FORK)
		return max > 1 &&
		    add_pairs(regex, at + 1, inner, max - 1, prefilter) &&
		    add_pairs(regex, step_target(regex, at), inner, max - 1,
			prefilter);
	const size_t len = literal_at(regex, at, literal);
	const size_t in = inner && len > 4;

	if (len == 0 || prefilter->count == MAX_PAIRS)
		return false;
	prefilter->pairs[prefilter->count++] = (struct pair){ literal[in],
		literal[len - 1 - in], (unsigned char)(len - 1 - 2 * in) };
	return true;
}

/* Adds the outer prefilter for step `at`, and the inner one if it differs. */
static void
add_prefilters(struct regex *regex, uint32_t at)
{
	struct prefilter prefilters[2] = { 0 };

	for (size_t i = 0; i < 2 && regex->prefilter_count < MAX_PREFILTERS;
	     i++)
		if (add_pairs(regex, at, i > 0, MAX_PAIRS, &prefilters[i]) &&
		    (i == 0 ||
			memcmp(prefilters, prefilters + 1,
			    sizeof(*prefilters)) != 0))
			regex->prefilters[regex->prefilter_count++] =
			    prefilters[i];
}

/*
 * Takes prefilters from the literals and alternations on every path to a match.
 * `required` is the first step that no fork or jump so far can skip.
 */
void
find_prefilters(struct regex *regex)
{
	size_t literal_len = 0;

	for (uint32_t at = 0, required = 0;
	     at < regex->step_count && regex->prefilter_count < MAX_PREFILTERS;
	     at++) {
		const struct regex_step step = regex->steps[at];

		if (step.action == STEP_MARK || step.action == STEP_ASSERT)
			continue;
		if (step.action != STEP_TAKE || at < required ||
		    only_byte(regex, &regex->sets[step.arg]) == 0)
			literal_len = 0;
		else if (literal_len++ % (MAX_GAP + 1) == 0)
			add_prefilters(regex, at);
		if (step.action == STEP_FORK && at >= required && step.arg > 0)
			add_prefilters(regex, at);
		if (step.action == STEP_FORK || step.action == STEP_JUMP)
			required = MAX(required, step_target(regex, at));
	}
}

INLINE byte_vector
search(struct pair pair, const char *from)
{
	return ((load_bytes(from) | CASE_BIT) == (signed char)pair.first) &
	    ((load_bytes(from + pair.gap) | CASE_BIT) ==
		(signed char)pair.last);
}

/*
 * Makes finds[i] nonzero if subjects[i] may contain the pair. The search can
 * read past a subject's end, because a false positive only costs time.
 */
INLINE void
search_within(size_t width, struct pair pair, const struct text *subjects,
    size_t count, uint64_t *restrict finds)
{
	for (size_t i = 0; i < count; i++) {
		const struct text subject = subjects[i];
		byte_vector found = { 0 };
		size_t at = 0;

#pragma GCC unroll 4
		for (; at < width; at += sizeof(found))
			found |= search(pair, subject.data + at);
		for (; unlikely(at + pair.gap < subject.len);
		     at += sizeof(found))
			found |= search(pair, subject.data + at);
		finds[i] |= any_bits(found);
	}
}

size_t
apply_prefilter(const struct prefilter *prefilter, const struct text *subjects,
    size_t count, uint16_t *indices)
{
	uint64_t finds[MAX_SUBJECTS];
	size_t longest = 0, kept = 0;

	memset(finds, 0, count * sizeof(*finds));
	for (size_t i = 0; i < MIN(count, 16); i++)
		longest = MAX(longest, subjects[i].len);
	for (size_t i = 0; i < prefilter->count; i++) {
		const struct pair pair = prefilter->pairs[i];

		if (longest <= 16U + pair.gap)
			search_within(16, pair, subjects, count, finds);
		else if (longest <= 32U + pair.gap)
			search_within(32, pair, subjects, count, finds);
		else
			search_within(MAX_WIDTH, pair, subjects, count, finds);
	}
	for (size_t i = 0; i < count; i++) {
		indices[kept] = (uint16_t)i;
		kept += finds[i] != 0;
	}
	return kept;
}

const struct prefilter *
choose_prefilter(
    const struct regex *regex, const struct text *subjects, size_t count)
{
	const struct prefilter *best = NULL;
	uint16_t indices[MAX_SUBJECTS];
	size_t min = count * WALK_COST;

	for (size_t i = 0; i < regex->prefilter_count; i++) {
		const struct prefilter *const prefilter = &regex->prefilters[i];
		const size_t cost = count * prefilter->count +
		    apply_prefilter(prefilter, subjects, count, indices) *
			WALK_COST;

		if (cost < min) {
			min = cost;
			best = prefilter;
		}
	}
	return best;
}

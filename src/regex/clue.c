/* Rules out most subjects by a vector search for part of a required literal. */

#include "base/buffer.h"
#include "regex/program.h"

typedef unsigned char byte_vector __attribute__((vector_size(16)));
typedef uint64_t word_vector __attribute__((vector_size(16)));

#define MOST_GAP 15

/* Subjects up to this long are searched without a branch on their length. */
#define MOST_WIDTH 48

static_assert(MOST_WIDTH + MOST_GAP <= PADDING, "a search would overrun");

/* The one ASCII byte that the set takes, CASE_BIT aside; else 0. */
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

/* Its ends are often mere punctuation, so the bytes within them count too. */
static void
add_clues(struct regex *regex, const unsigned char *literal, size_t len)
{
	for (size_t in = 0;
	     in < 2 && 4 * in < len && regex->clue_count < MOST_CLUES; in++)
		regex->clues[regex->clue_count++] =
		    (struct clue){ literal[in], literal[len - 1 - in],
			    (unsigned char)(len - 1 - 2 * in) };
}

/* Every match goes through the steps that no fork or jump passes over. */
void
find_clues(struct regex *regex)
{
	unsigned char literal[MOST_GAP + 1];
	size_t len = 0;

	for (uint32_t at = 0, required = 0;
	     at < regex->step_count && regex->clue_count < MOST_CLUES; at++) {
		const struct step step = regex->steps[at];

		if (step.action == STEP_MARK || step.action == STEP_ASSERT)
			continue;
		if (step.action == STEP_FORK || step.action == STEP_JUMP)
			required = MAX(required, step_target(regex, at));
		const unsigned char byte =
		    step.action == STEP_TAKE && at >= required ?
		    only_byte(regex, &regex->sets[step.arg]) :
		    0;

		if (byte == 0 || len == sizeof(literal)) {
			add_clues(regex, literal, len);
			len = 0;
		}
		if (byte != 0)
			literal[len++] = byte;
	}
}

INLINE byte_vector
load_folded(const char *from)
{
	byte_vector bytes;

	memcpy(&bytes, from, sizeof(bytes));
	return bytes | CASE_BIT;
}

INLINE word_vector
search(struct clue clue, const char *from)
{
	return (word_vector)((load_folded(from) == clue.first) &
	    (load_folded(from + clue.gap) == clue.last));
}

/* It may look past a subject's end, since a false find only costs time. */
INLINE size_t
follow_within(size_t width, struct clue clue, const struct text *subjects,
    size_t count, uint16_t *restrict places)
{
	size_t kept = 0;

	for (size_t i = 0; i < count; i++) {
		const struct text subject = subjects[i];
		word_vector found = { 0 };
		size_t at = 0;

#pragma GCC unroll 4
		for (; at < width; at += sizeof(found))
			found |= search(clue, subject.data + at);
		for (; unlikely(at + clue.gap < subject.len);
		     at += sizeof(found))
			found |= search(clue, subject.data + at);
		places[kept] = (uint16_t)i;
		kept += (found[0] | found[1]) != 0;
	}
	return kept;
}

size_t
follow_clue(const struct clue *clue, const struct text *subjects, size_t count,
    uint16_t *places)
{
	size_t longest = 0;

	for (size_t i = 0; i < MIN(count, 16); i++)
		longest = MAX(longest, subjects[i].len);
	if (longest <= 16U + clue->gap)
		return follow_within(16, *clue, subjects, count, places);
	if (longest <= 32U + clue->gap)
		return follow_within(32, *clue, subjects, count, places);
	return follow_within(MOST_WIDTH, *clue, subjects, count, places);
}

const struct clue *
choose_clue(
    const struct regex *regex, const struct text *subjects, size_t count)
{
	const struct clue *best = NULL;
	uint16_t places[MOST_SUBJECTS];
	size_t fewest = count - count / 4;

	for (size_t i = 0; i < regex->clue_count; i++) {
		const size_t kept =
		    follow_clue(&regex->clues[i], subjects, count, places);

		if (kept < fewest) {
			fewest = kept;
			best = &regex->clues[i];
		}
	}
	return best;
}

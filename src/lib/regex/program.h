/*
 * A compiled regex, private to this folder. Its core is a Thompson program: an
 * NFA written as an array of steps. A `point` is a Unicode code point.
 */
#ifndef WEIR_REGEX_PROGRAM_H
#define WEIR_REGEX_PROGRAM_H

#include "lib/base/utf8.h"
#include "lib/regex/charset.h"
#include "lib/regex/regex.h"

/* csvfilter(1) states these limits. */
#define MAX_STEPS 250000
#define MAX_REPEATS 32767
#define MAX_DEPTH 1000

#define NUMBERED_GROUPS 9

/* What lies on one side of a position. SIDE_EDGE is an end of the subject. */
enum neighbour_class {
	SIDE_EDGE,
	SIDE_WORD,
	SIDE_OTHER
};

/*
 * A context is the pair of sides of a position, as one of nine bits. An
 * assertion is a set of contexts: ^ is CONTEXTS_AFTER(SIDE_EDGE).
 */
#define CONTEXT(before, after) (1 << (3 * (before) + (after)))
#define CONTEXTS_AFTER(before) (7 << 3 * (before))
#define CONTEXTS_BEFORE(after) (0111 << (after))

/* Jumps are relative, so that a run of steps can be moved or copied. */
enum action {
	STEP_TAKE,   /* consume a character of sets[arg] */
	STEP_FORK,   /* go both to the next step and `arg` steps away */
	STEP_JUMP,   /* go `arg` steps away */
	STEP_ASSERT, /* continue only in the contexts `arg` */
	STEP_MARK,   /* group arg / 2 starts here, or ends if arg is odd */
	STEP_BACK_REFERENCE, /* consume the text of group `arg`; \1 is 0 */
	STEP_MATCH
};

struct regex_step {
	enum action action;
	int32_t arg;
};

/*
 * The DFA's input symbols. Characters that no set tells apart share a symbol,
 * which keeps the states small. A span is a range of code points that lies
 * wholly inside or outside each set.
 */
struct alphabet {
	uint32_t *starts, *symbols; /* each span's first point and symbol */
	size_t spans;
	uint32_t *examples;    /* a character for each symbol */
	size_t count;          /* of symbols */
	uint32_t of_byte[256]; /* non-ASCII bytes give SYMBOL_END */
};

#define SYMBOL_END 0 /* the end of the subject */

/* Two bytes of a literal, `gap` apart, with CASE_BIT set. */
struct pair {
	unsigned char first, last, gap;
};

#define MAX_PAIRS 8

/* Every ASCII subject that matches contains at least one of the pairs. */
struct prefilter {
	struct pair pairs[MAX_PAIRS];
	size_t count;
};

#define CASE_BIT 0x20
#define MAX_PREFILTERS 12

struct regex {
	struct regex_step *steps;
	size_t step_count, step_capacity;
	struct charset *sets;
	size_t set_count, set_capacity;
	struct charset word; /* empty unless an assertion is about words */
	unsigned referenced; /* a bit for each back-referenced group */
	bool ignore_case, escape_in_brackets;

	struct alphabet alphabet;
	struct prefilter prefilters[MAX_PREFILTERS];
	size_t prefilter_count;
};

/* Converts a character of the subject to the point to look up in the sets. */
INLINE uint32_t
subject_point(const struct regex *regex, uint32_t point)
{
	if (point == 0 || point >= RAW_BYTE)
		return 0xfffd;
	return regex->ignore_case ? capital_of(point) : point;
}

INLINE enum neighbour_class
side_of(const struct regex *regex, uint32_t point)
{
	return charset_has(&regex->word, point) ? SIDE_WORD : SIDE_OTHER;
}

INLINE uint32_t
step_target(const struct regex *regex, uint32_t at)
{
	return at + (uint32_t)regex->steps[at].arg;
}

/*
 * The parsers return NULL, or an error message. parse_brackets starts just
 * after a [, consumes *rest through the closing ], and fills *set.
 */
const char *parse_pattern(struct regex *regex, struct text pattern);
const char *parse_brackets(
    struct regex *regex, struct text *rest, struct charset *set);

void make_alphabet(struct regex *regex);
uint32_t symbol_of(const struct regex *regex, uint32_t point);

/* Call make_alphabet first. */
void find_prefilters(struct regex *regex);

/* Returns the best prefilter for the subjects, or NULL if none saves time. */
const struct prefilter *choose_prefilter(
    const struct regex *regex, const struct text *subjects, size_t count);

/*
 * Stores the indices of the subjects that may match, and returns their number.
 * Subjects are as for match_ascii, here and in choose_prefilter.
 */
size_t apply_prefilter(const struct prefilter *prefilter,
    const struct text *subjects, size_t count, uint16_t *indices);

/* Matches a regex that has back-references, which the DFA cannot check. */
enum match backtrack(const struct regex *regex, struct text subject);

#endif

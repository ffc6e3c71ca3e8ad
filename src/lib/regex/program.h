/* A compiled pattern, as the files of this folder share it. */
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

/* What lies on one side of a place in the subject. */
enum neighbour_class {
	SIDE_EDGE,
	SIDE_WORD,
	SIDE_OTHER
};

/* A place's two sides as one bit, so that an assertion is a set of them. */
#define CONTEXT(before, after) (1 << (3 * (before) + (after)))
#define CONTEXTS_AFTER(before) (7 << 3 * (before))
#define CONTEXTS_BEFORE(after) (0111 << (after))

/* Distances are relative, so a run of steps can be moved or copied. */
enum action {
	STEP_TAKE,   /* a character of set `arg` */
	STEP_FORK,   /* on to the next step, and also `arg` steps away */
	STEP_JUMP,   /* `arg` steps away */
	STEP_ASSERT, /* on, in the contexts `arg` */
	STEP_MARK,   /* group arg / 2 starts here, or ends if arg is odd */
	STEP_BACK_REFERENCE, /* the text of group `arg` again */
	STEP_MATCH
};

struct regex_step {
	enum action action;
	int32_t arg;
};

/* Characters that no set tells apart are one symbol to the automaton. */
struct alphabet {
	uint32_t *starts, *symbols; /* of each span of code points */
	size_t spans;
	uint32_t *examples; /* a character for each symbol */
	size_t count;
	uint32_t of_byte[256]; /* for ASCII; other bytes are SYMBOL_END */
};

#define SYMBOL_END 0

/* Two bytes of a literal, `gap` apart, with CASE_BIT set. */
struct pair {
	unsigned char first, last, gap;
};

#define MAX_PAIRS 8

/* Any ASCII match holds one of these. */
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
	unsigned referenced; /* a bit for each group that is referred to */
	bool ignore_case, escape_in_brackets;

	struct alphabet alphabet;
	struct prefilter prefilters[MAX_PREFILTERS];
	size_t prefilter_count;
};

/* What the sets are asked about, for a character of the subject. */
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

/* Both fill in what the pattern says, and return NULL or what is wrong. */
const char *parse_pattern(struct regex *, struct text);
const char *parse_brackets(struct regex *, struct text *, struct charset *);

void make_alphabet(struct regex *);
uint32_t symbol_of(const struct regex *, uint32_t point);

void find_prefilters(struct regex *);

/* The clue that saves most work on these subjects; NULL if none is worth it. */
const struct prefilter *choose_prefilter(
    const struct regex *, const struct text *subjects, size_t count);

/* Lists the places of the subjects that may hold the clue, and counts them. */
size_t apply_prefilter(const struct prefilter *, const struct text *subjects,
    size_t count, uint16_t *places);

/* The only way to judge back-references. */
enum match backtrack(const struct regex *, struct text subject);

#endif

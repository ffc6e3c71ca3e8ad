/*
 * A recursive-descent parser that emits the Thompson program in one pass. On an
 * error, its functions set p->why and return false. For example:
 *
 *   a|b  FORK +3, a, JUMP +2, b
 *   a*   FORK +3, a, FORK -1
 */

#include <stdlib.h>

#include "lib/base/keyset.h"
#include "lib/base/memory.h"
#include "lib/regex/class_data.h"
#include "lib/regex/program.h"

#define TOO_LARGE "it is too large; shorten it, or lower its counts"
#define BAD_COUNT \
	"write a count as in {2}, {2,} or {2,5}, or \\{ for the sign itself"

#define WORD_STARTS (CONTEXTS_BEFORE(SIDE_WORD) & ~CONTEXTS_AFTER(SIDE_WORD))
#define WORD_ENDS (CONTEXTS_AFTER(SIDE_WORD) & ~CONTEXTS_BEFORE(SIDE_WORD))

static const struct {
	const char *sign;
	int32_t contexts;
	bool about_words;
} assertions[] = {
	{ "^", CONTEXTS_AFTER(SIDE_EDGE) },
	{ "\\`", CONTEXTS_AFTER(SIDE_EDGE) },
	{ "$", CONTEXTS_BEFORE(SIDE_EDGE) },
	{ "\\'", CONTEXTS_BEFORE(SIDE_EDGE) },
	{ "\\<", WORD_STARTS, true },
	{ "\\>", WORD_ENDS, true },
	{ "\\b", WORD_STARTS | WORD_ENDS, true },
	{ "\\B", ~(WORD_STARTS | WORD_ENDS), true },
};

struct pattern_parser {
	struct regex *regex;
	struct text rest;
	const char *why;
	size_t depth, groups, ranges; /* `ranges` is the total in all sets */
	unsigned closed;         /* a bit for each group that \N may name */
	struct keyset spellings; /* each set's text, to share equal sets */
	struct buffer padded;    /* a padded copy of one spelling */
};

static bool parse_alternation(struct pattern_parser *);

static bool
fail(struct pattern_parser *p, const char *why)
{
	p->why = why;
	return false;
}

static bool
make_room(struct pattern_parser *p, size_t more)
{
	struct regex *const regex = p->regex;

	if (regex->step_count + more > MAX_STEPS)
		return fail(p, TOO_LARGE);
	ENLARGE(regex->steps, regex->step_capacity, regex->step_count + more);
	return true;
}

static bool
insert_step(
    struct pattern_parser *p, size_t at, enum action action, int32_t arg)
{
	struct regex *const regex = p->regex;

	if (!make_room(p, 1))
		return false;
	memmove(regex->steps + at + 1, regex->steps + at,
	    (regex->step_count++ - at) * sizeof(*regex->steps));
	regex->steps[at] = (struct regex_step){ action, arg };
	return true;
}

static bool
add_step(struct pattern_parser *p, enum action action, int32_t arg)
{
	return insert_step(p, p->regex->step_count, action, arg);
}

static bool
add_copy(struct pattern_parser *p, size_t from, size_t len)
{
	struct regex *const regex = p->regex;

	if (!make_room(p, len))
		return false;
	memcpy(regex->steps + regex->step_count, regex->steps + from,
	    len * sizeof(*regex->steps));
	regex->step_count += len;
	return true;
}

/* Repeats the steps from `start` on. `max` is NONE for no limit. */
static bool
repeat(struct pattern_parser *p, size_t start, size_t min, size_t max)
{
	const size_t len = p->regex->step_count - start;
	const size_t copies = max == NONE ? MAX(min, 1) : max;

	if (len == 0 || max == 0) {
		p->regex->step_count = start;
		return true;
	}
	if (copies * len > MAX_STEPS)
		return fail(p, TOO_LARGE);
	/* A fork before each optional copy skips to the end. */
	const size_t end =
	    start + copies * len + (copies - min) + (max == NONE);

	if (min == 0 &&
	    !insert_step(p, start, STEP_FORK, (int32_t)(end - start)))
		return false;
	for (size_t i = 1; i < copies; i++)
		if ((i >= min &&
			!add_step(p, STEP_FORK,
			    (int32_t)(end - p->regex->step_count))) ||
		    !add_copy(p, start + (min == 0), len))
			return false;
	return max != NONE || add_step(p, STEP_FORK, -(int32_t)len);
}

/* Returns NONE if there are no digits. A huge count stays above MAX_REPEATS. */
static size_t
take_count(struct text *rest)
{
	size_t count = NONE;

	for (; rest->len > 0 && is_digit(rest->data[0]);
	     *rest = text_after(*rest, 1))
		count = (count == NONE ? 0 : MIN(count, MAX_REPEATS) * 10) +
		    (size_t)(rest->data[0] - '0');
	return count;
}

static bool
parse_counts(struct pattern_parser *p, size_t start)
{
	size_t min = take_count(&p->rest), max = min;

	if (text_take(&p->rest, ",") || text_take(&p->rest, "\\,")) {
		min = min == NONE ? 0 : min;
		max = take_count(&p->rest);
	}
	if (min == NONE || min > max || !text_take(&p->rest, "}"))
		return fail(p, BAD_COUNT);
	if ((max == NONE ? min : max) > MAX_REPEATS)
		return fail(p, "a count may be 32767 at most");
	return repeat(p, start, min, max);
}

static bool
at_repeat(struct text rest)
{
	return rest.len > 0 && text_has(text_of("*+?{"), rest.data[0]);
}

static bool
parse_repeats(struct pattern_parser *p, size_t start)
{
	while (at_repeat(p->rest)) {
		const uint32_t sign = utf8_take(&p->rest);

		if (sign == '{' ?
			!parse_counts(p, start) :
			!repeat(p, start, sign == '+', sign == '?' ? 1 : NONE))
			return false;
		/*
		 * A lazy repeat, as in .+?, matches the same cells as a greedy
		 * one.
		 */
		text_take(&p->rest, "?");
	}
	return true;
}

static const char *
parse_escape(struct text *rest, struct charset *set)
{
	if (rest->len == 0)
		return "it ends in a backslash; write \\\\ for the sign itself";
	const uint32_t point = utf8_take(rest), letter = point | CASE_BIT;

	if (letter == 'd' || letter == 's')
		charset_add_classes(
		    set, letter == 'd' ? CLASS_DIGIT : CLASS_SPACE);
	else if (letter == 'w')
		charset_add_word(set);
	else if (point == 't')
		charset_add(set, '\t', '\t');
	else if (point == 'n')
		charset_add(set, '\n', '\n');
	else if (letter >= 'a' && letter <= 'z')
		return "the only letters that may be escaped are \\d \\D \\w \\W \\s \\S \\b \\B \\t and \\n";
	else
		charset_add(set, point, point);
	set->negated = point == 'D' || point == 'S' || point == 'W';
	return NULL;
}

/* Parses an atom that matches one character: a literal, ., [...] or escape. */
static bool
parse_set(struct pattern_parser *p)
{
	struct regex *const regex = p->regex;
	const char *const start = p->rest.data;
	const uint32_t point = utf8_take(&p->rest);
	struct charset set = { .negated = point == '.' };

	if (point == '[')
		p->why = parse_brackets(regex, &p->rest, &set);
	else if (point == '\\')
		p->why = parse_escape(&p->rest, &set);
	else if (point != '.')
		charset_add(&set, point, point);
	p->padded.len = 0;
	buffer_add(&p->padded, text_between(start, p->rest.data));
	const struct text spelling = buffer_text(&p->padded);
	const uint32_t id =
	    keyset_add(&p->spellings, spelling, keyset_hash(spelling));

	if (id == regex->set_count) {
		charset_finish(&set, regex->ignore_case);
		ENLARGE(regex->sets, regex->set_capacity, regex->set_count + 1);
		regex->sets[regex->set_count++] = set;
		if ((p->ranges += set.count) > MAX_STEPS)
			return fail(p, TOO_LARGE);
	} else
		free(set.ranges);
	return p->why == NULL && add_step(p, STEP_TAKE, (int32_t)id);
}

static bool
parse_group(struct pattern_parser *p)
{
	const size_t group = p->groups++;
	const bool numbered = group < NUMBERED_GROUPS;

	if (++p->depth > MAX_DEPTH)
		return fail(p, "groups may nest 1000 deep at most");
	if ((numbered && !add_step(p, STEP_MARK, (int32_t)group * 2)) ||
	    !parse_alternation(p))
		return false;
	if (!text_take(&p->rest, ")"))
		return fail(
		    p, "a ( is not closed; write \\( for the sign itself");
	p->depth--;
	p->closed |= numbered ? 1U << group : 0;
	return !numbered || add_step(p, STEP_MARK, (int32_t)group * 2 + 1);
}

static bool
parse_atom(struct pattern_parser *p)
{
	const struct text rest = p->rest;

	if (at_repeat(rest))
		return fail(p,
		    "a *, +, ? or { has nothing to repeat; write .* for any text, or a backslash before the sign itself");
	if (text_take(&p->rest, "("))
		return parse_group(p);
	if (rest.len < 2 || rest.data[0] != '\\' || rest.data[1] < '1' ||
	    rest.data[1] > '9')
		return parse_set(p);
	const int32_t group = rest.data[1] - '1';

	if ((p->closed >> group & 1) == 0)
		return fail(p, "a back-reference must follow its group");
	p->regex->referenced |= 1U << group;
	p->rest = text_after(rest, 2);
	return add_step(p, STEP_BACK_REFERENCE, group);
}

static bool
parse_piece(struct pattern_parser *p)
{
	struct regex *const regex = p->regex;
	const size_t start = regex->step_count;

	for (size_t i = 0; i < LENGTH(assertions); i++) {
		if (!text_take(&p->rest, assertions[i].sign))
			continue;
		if (assertions[i].about_words && regex->word.count == 0) {
			charset_add_word(&regex->word);
			charset_finish(&regex->word, false);
		}
		return add_step(p, STEP_ASSERT, assertions[i].contexts);
	}
	return parse_atom(p) && parse_repeats(p, start);
}

/* Outside a group, ) is an ordinary character. */
static bool
parse_branch(struct pattern_parser *p)
{
	while (p->rest.len > 0 && p->rest.data[0] != '|' &&
	    (p->rest.data[0] != ')' || p->depth == 0))
		if (!parse_piece(p))
			return false;
	return true;
}

static bool
parse_alternation(struct pattern_parser *p)
{
	struct regex *const regex = p->regex;
	const unsigned closed_before = p->closed;
	unsigned closed = 0;

	/* Until the end is known, each jump holds the previous jump's index. */
	int32_t jump = -1;

	for (size_t start = regex->step_count;; start = regex->step_count) {
		p->closed = closed_before;
		if (!parse_branch(p))
			return false;
		closed |= p->closed;
		if (!text_take(&p->rest, "|"))
			break;
		if (!insert_step(p, start, STEP_FORK,
			(int32_t)(regex->step_count - start) + 2) ||
		    !add_step(p, STEP_JUMP, jump))
			return false;
		jump = (int32_t)regex->step_count - 1;
	}
	for (int32_t earlier; jump >= 0; jump = earlier) {
		earlier = regex->steps[jump].arg;
		regex->steps[jump].arg = (int32_t)regex->step_count - jump;
	}
	p->closed = closed;
	return true;
}

const char *
parse_pattern(struct regex *regex, struct text pattern)
{
	struct pattern_parser p = { regex, pattern };

	if (parse_alternation(&p))
		add_step(&p, STEP_MATCH, 0);
	keyset_free(&p.spellings);
	buffer_free(&p.padded);
	return p.why;
}

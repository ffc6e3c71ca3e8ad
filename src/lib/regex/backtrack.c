/*
 * Memoized backtracking, for back-references. The search never explores a fork
 * twice with the same position and captures, so its time is polynomial and
 * empty loops end.
 */

#include "lib/base/keyset.h"
#include "lib/regex/program.h"

/* csvfilter(1) states these limits: per subject, and per starting position. */
#define MAX_TRIES 10000000
#define MAX_FORKS 250000

/* How many forks to keep from earlier starting positions, to save work. */
#define KEPT_FORKS 4096

#define UNSET UINT32_MAX

/*
 * One path through the program; `at` and `marks` are offsets in the subject.
 * Only back-referenced groups are marked, so that more paths compare equal.
 */
struct branch {
	uint32_t step, at;
	uint32_t marks[2 * NUMBERED_GROUPS];
};

struct backtrack_search {
	const struct regex *regex;
	struct text subject;
	size_t branch_size, tries; /* branch_size omits unused marks */
	struct keyset forks;       /* the branch at each fork seen so far */
	struct buffer untried; /* a stack of ids of forks with a path left */
};

static uint32_t
take_point(const struct backtrack_search *s, uint32_t *at)
{
	struct text rest = text_after(s->subject, *at);
	const uint32_t point = subject_point(s->regex, utf8_take(&rest));

	*at = (uint32_t)(s->subject.len - rest.len);
	return point;
}

static enum neighbour_class
side_before(const struct backtrack_search *s, uint32_t at)
{
	for (uint32_t len = MIN(at, UTF8_MAX); len > 0; len--) {
		uint32_t end = at - len;
		const uint32_t point = take_point(s, &end);

		if (end == at)
			return side_of(s->regex, point);
	}
	return SIDE_EDGE;
}

static enum neighbour_class
side_after(const struct backtrack_search *s, uint32_t at)
{
	return at < s->subject.len ? side_of(s->regex, take_point(s, &at)) :
				     SIDE_EDGE;
}

static bool
take_back_reference(
    struct backtrack_search *s, struct branch *branch, size_t group)
{
	const uint32_t end = branch->marks[2 * group + 1];

	if (end == UNSET)
		return false;
	for (uint32_t at = branch->marks[2 * group]; at < end; s->tries++)
		if (branch->at == s->subject.len ||
		    take_point(s, &at) != take_point(s, &branch->at))
			return false;
	return true;
}

static bool
is_new_fork(struct backtrack_search *s, const struct branch *branch)
{
	char padded[sizeof(*branch) + PADDING] = { 0 };
	const struct text key = { padded, s->branch_size };
	const uint32_t id = s->forks.count;

	memcpy(padded, branch, sizeof(*branch));
	if (keyset_add(&s->forks, key, keyset_hash(key)) != id)
		return false;
	buffer_add_bytes(&s->untried, &id, sizeof(id));
	return true;
}

/* Runs the branch's current step, and returns false if the path fails there. */
static bool
take_step(struct backtrack_search *s, struct branch *branch)
{
	const struct regex *const regex = s->regex;
	const struct regex_step step = regex->steps[branch->step];

	switch (step.action) {
	case STEP_TAKE:
		return branch->at < s->subject.len &&
		    charset_has(
			&regex->sets[step.arg], take_point(s, &branch->at));
	case STEP_FORK:
		s->tries++;
		return is_new_fork(s, branch);
	case STEP_ASSERT:
		return (step.arg &
			   CONTEXT(side_before(s, branch->at),
			       side_after(s, branch->at))) != 0;
	case STEP_MARK:
		if (regex->referenced >> step.arg / 2 & 1)
			branch->marks[step.arg] = branch->at;
		return true;
	case STEP_BACK_REFERENCE:
		return take_back_reference(s, branch, (size_t)step.arg);
	default:
		return true;
	}
}

/* Takes the second path of the latest untried fork; false if none is left. */
static bool
go_back(struct backtrack_search *s, struct branch *branch)
{
	if (s->untried.len == 0)
		return false;
	s->untried.len -= sizeof(uint32_t);
	const uint32_t id = load32(s->untried.data + s->untried.len);

	memcpy(branch, keyset_key(&s->forks, id).data, s->branch_size);
	branch->step = step_target(s->regex, branch->step);
	return true;
}

static enum match
search_from(struct backtrack_search *s, uint32_t at)
{
	struct branch branch;

	memset(&branch, 0xff, sizeof(branch));
	branch.step = 0;
	branch.at = at;
	while (
	    s->tries <= MAX_TRIES && s->forks.count <= MAX_FORKS + KEPT_FORKS) {
		const enum action action = s->regex->steps[branch.step].action;

		if (action == STEP_MATCH)
			return MATCH_YES;
		if (action == STEP_JUMP)
			branch.step = step_target(s->regex, branch.step);
		else if (take_step(s, &branch))
			branch.step++;
		else if (!go_back(s, &branch))
			return MATCH_NO;
	}
	return MATCH_UNKNOWN;
}

enum match
backtrack(const struct regex *regex, struct text subject)
{
	const size_t groups = 32 - (size_t)__builtin_clz(regex->referenced);
	struct backtrack_search s = { regex, subject,
		offsetof(struct branch, marks) +
		    2 * groups * sizeof(uint32_t) };
	enum match match;

	for (uint32_t at = 0;
	     (match = search_from(&s, at)) == MATCH_NO && at < subject.len;
	     take_point(&s, &at))
		if (s.forks.count > KEPT_FORKS)
			keyset_free(&s.forks);
	keyset_free(&s.forks);
	buffer_free(&s.untried);
	return match;
}

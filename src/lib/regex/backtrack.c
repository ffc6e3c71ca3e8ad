/*
 * Back-references, which no automaton can judge. This tries every way through
 * the steps, but none twice, so its time is polynomial and empty loops end.
 */

#include "lib/base/keyset.h"
#include "lib/regex/program.h"

/* csvfilter(1) states these: for a subject, and from one place in it. */
#define MOST_TRIES 10000000
#define MOST_FORKS 250000

/* Forks met from earlier places spare work, until they outgrow the cache. */
#define KEPT_FORKS 4096

#define UNSET UINT32_MAX

/* Only groups that are referred to get marks, so that more ways are alike. */
struct way {
	uint32_t step, at;
	uint32_t marks[2 * NUMBERED_GROUPS];
};

struct search {
	const struct regex *regex;
	struct text subject;
	size_t way_size, tries;
	struct keyset forks;
	struct buffer untried; /* the ids of forks whose second way is left */
};

static uint32_t
take_point(const struct search *s, uint32_t *at)
{
	struct text rest = text_after(s->subject, *at);
	const uint32_t point = subject_point(s->regex, utf8_take(&rest));

	*at = (uint32_t)(s->subject.len - rest.len);
	return point;
}

static enum side
side_before(const struct search *s, uint32_t at)
{
	for (uint32_t len = MIN(at, UTF8_MAX); len > 0; len--) {
		uint32_t end = at - len;
		const uint32_t point = take_point(s, &end);

		if (end == at)
			return side_of(s->regex, point);
	}
	return SIDE_EDGE;
}

static enum side
side_after(const struct search *s, uint32_t at)
{
	return at < s->subject.len ? side_of(s->regex, take_point(s, &at)) :
				     SIDE_EDGE;
}

static bool
take_again(struct search *s, struct way *way, size_t group)
{
	const uint32_t end = way->marks[2 * group + 1];

	if (end == UNSET)
		return false;
	for (uint32_t at = way->marks[2 * group]; at < end; s->tries++)
		if (way->at == s->subject.len ||
		    take_point(s, &at) != take_point(s, &way->at))
			return false;
	return true;
}

static bool
is_new_fork(struct search *s, const struct way *way)
{
	char padded[sizeof(*way) + PADDING] = { 0 };
	const struct text key = { padded, s->way_size };
	const uint32_t id = s->forks.count;

	memcpy(padded, way, sizeof(*way));
	if (keyset_add(&s->forks, key, keyset_hash(key)) != id)
		return false;
	buffer_add_bytes(&s->untried, &id, sizeof(id));
	return true;
}

/* False if the way ends here. */
static bool
take_step(struct search *s, struct way *way)
{
	const struct regex *const regex = s->regex;
	const struct step step = regex->steps[way->step];

	switch (step.action) {
	case STEP_TAKE:
		return way->at < s->subject.len &&
		    charset_has(
			&regex->sets[step.arg], take_point(s, &way->at));
	case STEP_FORK:
		s->tries++;
		return is_new_fork(s, way);
	case STEP_ASSERT:
		return (step.arg &
			   CONTEXT(side_before(s, way->at),
			       side_after(s, way->at))) != 0;
	case STEP_MARK:
		if (regex->recalled >> step.arg / 2 & 1)
			way->marks[step.arg] = way->at;
		return true;
	case STEP_RECALL:
		return take_again(s, way, (size_t)step.arg);
	default:
		return true;
	}
}

/* Goes back to the latest fork that has a way left, if there is one. */
static bool
go_back(struct search *s, struct way *way)
{
	if (s->untried.len == 0)
		return false;
	s->untried.len -= sizeof(uint32_t);
	const uint32_t id = load32(s->untried.data + s->untried.len);

	memcpy(way, keyset_key(&s->forks, id).data, s->way_size);
	way->step = step_target(s->regex, way->step);
	return true;
}

static enum match
search_from(struct search *s, uint32_t at)
{
	struct way way;

	memset(&way, 0xff, sizeof(way));
	way.step = 0;
	way.at = at;
	while (s->tries <= MOST_TRIES &&
	    s->forks.count <= MOST_FORKS + KEPT_FORKS) {
		const enum action action = s->regex->steps[way.step].action;

		if (action == STEP_MATCH)
			return MATCH_YES;
		if (action == STEP_JUMP)
			way.step = step_target(s->regex, way.step);
		else if (take_step(s, &way))
			way.step++;
		else if (!go_back(s, &way))
			return MATCH_NO;
	}
	return MATCH_UNKNOWN;
}

enum match
backtrack(const struct regex *regex, struct text subject)
{
	const size_t groups = 32 - (size_t)__builtin_clz(regex->recalled);
	struct search s = { regex, subject,
		offsetof(struct way, marks) + 2 * groups * sizeof(uint32_t) };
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

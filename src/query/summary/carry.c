/*
 * Orders points by family, and carries each period's last value into the next.
 */

#include "query/summary/carry.h"
#include "lib/base/memory.h"

struct last_point {
	struct number value;
	struct instant time;
};

struct carrying {
	struct keyset families; /* the groups' keys, less their periods */
	struct buffer key;
	uint32_t *family_of, *members; /* by group, and by family */
	size_t group_count, group_capacity, member_capacity;

	struct last_point *lasts; /* by the timeline's series */
	bool *started;            /* by the summary's series */
	size_t last_capacity, started_capacity;
};

struct carrying *
carry_new(void)
{
	return allocate(1, sizeof(struct carrying));
}

uint32_t
carry_member(const struct carrying *c, size_t family)
{
	return c->members[family];
}

static void
find_new_families(struct carrying *c, const struct groups *groups, size_t width)
{
	ENLARGE(c->family_of, c->group_capacity, groups->count);
	ENLARGE(c->members, c->member_capacity, groups->count);
	for (; c->group_count < groups->count; c->group_count++) {
		const uint32_t id = (uint32_t)c->group_count;
		struct text rest = group_key(groups, id);

		c->key.len = 0;
		for (size_t i = 0; i < groups->columns.count; i++) {
			const struct text part =
			    take_key_part(groups, &rest, i);

			if (!is_period(groups->columns.items[i].period))
				part_add(&c->key, part);
		}
		c->family_of[id] = keyset_add(&c->families,
		    buffer_text(&c->key), keyset_hash(buffer_text(&c->key)));
		c->members[c->family_of[id]] = id;
	}
	ENLARGE(c->lasts, c->last_capacity, c->families.count * width);
	ENLARGE(c->started, c->started_capacity, groups->count * width);
}

void
carry_add(struct summary *s, const struct points *points)
{
	static struct carried_payload
	    payloads[POINTS_AT_ONCE + PADDING / sizeof(uint64_t)];
	static uint32_t families[POINTS_AT_ONCE];
	const uint32_t width = (uint32_t)summary_value_count(s);

	find_new_families(s->carry, &s->groups, width);
	for (size_t at = 0; at < points->count; at += POINTS_AT_ONCE) {
		struct points some = points_slice(
		    points, sizeof(struct number), at, POINTS_AT_ONCE);
		const struct number *const values = some.payloads;

		for (size_t i = 0; i < some.count; i++) {
			const uint32_t series = some.series[i];

			payloads[i] =
			    (struct carried_payload){ values[i], series };
			families[i] =
			    s->carry->family_of[series / width] * width +
			    series % width;
		}
		some.series = families;
		some.payloads = payloads;
		timeline_add(s->timeline, &some);
	}
}

void
carry_consume(
    struct summary *s, const struct points *points, carry_consumer *consume)
{
	const struct carried_payload *const payloads = points->payloads;
	struct carrying *const c = s->carry;

	for (size_t i = 0; i < points->count; i++) {
		struct last_point *const last = &c->lasts[points->series[i]];
		const uint32_t series = (uint32_t)payloads[i].series;
		const struct points point = { 1, &points->series[i],
			&last->time, &last->value, points->batch,
			points->batch != NULL ? &points->rows[i] : NULL };

		if (!c->started[series] && last->value.kind != NUMBER_MISSING)
			consume(s, &point, &series, true);
		c->started[series] = true;
		*last =
		    (struct last_point){ payloads[i].value, points->times[i] };
		consume(s, &point, &series, false);
	}
}

void
carry_reset(struct carrying *c)
{
	memset(c->lasts, 0, c->last_capacity * sizeof(*c->lasts));
	memset(c->started, 0, c->started_capacity * sizeof(*c->started));
}

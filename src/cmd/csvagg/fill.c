/* --fill adds a group for each period that had no rows. */

#include "cmd/csvagg/csvagg.h"
#include "csv/column/convention.h"
#include "lib/base/memory.h"
#include "lib/date/clock.h"
#include "lib/value/key.h"

#define MAX_PERIODS 10000000

/* The start times of a first and a last period, in seconds. */
struct extent {
	int64_t first, last;
};

#define NO_EXTENT ((struct extent){ INT64_MAX, INT64_MIN })

static struct date from, to; /* each missing unless it was given */
static bool own;             /* --fill=own */
static size_t period_column; /* an index into the group columns */
static struct period period;

/* A family is a set of groups that differ only in their period. */
static struct family {
	uint32_t member; /* any one, or NO_GROUP if the table had no rows */
	struct extent extent;
} * families;
static size_t family_count, family_capacity;

static void
parse_end(struct text text, struct date *date)
{
	if (text.len > 0 && !relative_date_parse(text, date) &&
	    !date_argument_parse(text, date) &&
	    !year_argument_parse(text, date))
		die_usage(
		    "in --fill, \"%s\" is no date; write one such as 2025-01-31, 2025-01 or today-30d",
		    SHOW(text));
}

void
fill_parse(const char *range)
{
	if (range == NULL || (own = strcmp(range, "own") == 0))
		return;
	const char *dots = strstr(range, "..");

	usage_if(dots == NULL,
	    "--fill takes own, or FROM..TO, as in 2025-01-01..today");
	dots += dots[2] == '.'; /* the date 2019.04.19. ends in a dot */
	parse_end(text_between(range, dots), &from);
	parse_end(text_of(dots + 2), &to);
	/* TO stands for all that it covers: 2025-03 runs to the 31st. */
	if (to.grain != GRAIN_MISSING && to.grain <= GRAIN_DAY)
		to = date_of_clock(
		    date_local(to) + date_span(to) - 1, GRAIN_SECOND);
	else
		to.seconds += MAX(date_span(to), 1) - 1;
	usage_if(from.grain != GRAIN_MISSING && to.grain != GRAIN_MISSING &&
		date_compare(from, to) > 0,
	    "--fill's FROM is later than its TO");
}

/* Finds the column cut into periods: in -g, or else that of --across. */
void
fill_find_column(const struct groups *groups, bool across)
{
	const struct list *const columns = &groups->columns;
	size_t found = 0;

	for (size_t i = 0; i < columns->count; i++)
		if (is_period(columns->items[i].period) &&
		    !(across && i + 1 == columns->count && found > 0)) {
			period = columns->items[period_column = i].period;
			found++;
		}
	usage_if(found != 1,
	    "--fill needs just one column cut into periods, as in -g area,date:day");
}

/*
 * Builds in `key` the key of group `member`, with `part` in place of its
 * period. Returns the part that was replaced.
 */
static struct text
rewrite_key(struct buffer *key, const struct groups *groups, uint32_t member,
    struct text part)
{
	struct text rest = group_key(groups, member), replaced = { 0 };

	key->len = 0;
	for (size_t i = 0; i < groups->columns.count; i++) {
		const struct text old = take_key_part(groups, &rest, i);

		add_key_part(key, groups, i, i == period_column ? part : old);
		replaced = i == period_column ? old : replaced;
	}
	return replaced;
}

static void
widen(struct extent *extent, int64_t start)
{
	extent->first = MIN(extent->first, start);
	extent->last = MAX(extent->last, start);
}

static void
add_family(uint32_t member)
{
	ENLARGE(families, family_capacity, family_count + 1);
	families[family_count++] = (struct family){ member, NO_EXTENT };
}

/*
 * Finds each family and its extent, and returns the whole table's extent.
 * Groups whose date is missing go straight into `selected`.
 */
static struct extent
find_families(const struct groups *groups, struct buffer *selected)
{
	static struct keyset known;
	static struct buffer key;
	struct extent whole = NO_EXTENT;

	for (uint32_t id = 0; id < groups->count; id++) {
		const struct text part =
		    rewrite_key(&key, groups, id, text_of(""));
		const size_t index = keyset_add(
		    &known, buffer_text(&key), keyset_hash(buffer_text(&key)));

		if (index == family_count)
			add_family(id);
		if (part.len == 0) {
			buffer_add_bytes(selected, &id, sizeof(id));
			continue;
		}
		widen(&families[index].extent, key_signed(part.data));
		widen(&whole, key_signed(part.data));
	}
	if (groups->count == 0 && groups->columns.count == 1)
		add_family(NO_GROUP);
	return whole;
}

static int64_t
next_start(int64_t start)
{
	return period_next(period_at(start, period), period).seconds;
}

static void
refuse_too_many(void)
{
	size_t count = 0;

	for (struct family *f = families; f < families + family_count; f++)
		for (int64_t t = f->extent.first; t <= f->extent.last;
		     t = next_start(t))
			if (++count > MAX_PERIODS)
				die("--fill would write over 10 million periods; cut into longer ones, "
				    "or narrow them with --fill=FROM..TO or --fill=own");
}

/* Finds or adds the group of `member`'s family for the period at `start`. */
static uint32_t
group_at(struct groups *groups, uint32_t member, int64_t start)
{
	static struct buffer part, key;

	part.len = 0;
	key_add_signed(&part, start);
	if (member == NO_GROUP)
		return groups_add(groups, buffer_text(&part));
	rewrite_key(&key, groups, member, buffer_text(&part));
	return groups_add(groups, buffer_text(&key));
}

/* Whether the zone skipped this day, as Samoa did 2011-12-30. */
static bool
is_skipped_day(int64_t start)
{
	return period.grain == GRAIN_DAY &&
	    date_day(date_at(start, GRAIN_SECOND)) <
	    date_day(period_at(start, period));
}

struct group_list
fill_periods(struct summary *s)
{
	static struct buffer selected;
	struct extent whole = find_families(&s->groups, &selected);

	if (from.grain != GRAIN_MISSING)
		whole.first = period_cut(from, period).seconds;
	if (to.grain != GRAIN_MISSING)
		whole.last = period_cut(to, period).seconds;
	for (size_t f = 0; !own && f < family_count; f++)
		families[f].extent = whole;
	refuse_too_many();
	for (struct family *f = families; f < families + family_count; f++)
		for (int64_t t = f->extent.first; t <= f->extent.last;
		     t = next_start(t)) {
			const uint32_t id = group_at(&s->groups, f->member, t);

			if (id < s->groups_read || !is_skipped_day(t))
				buffer_add_bytes(&selected, &id, sizeof(id));
		}
	summary_make_states(s);
	return (struct group_list){ buffer_items(&selected),
		selected.len / sizeof(uint32_t) };
}

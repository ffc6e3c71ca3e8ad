/*
 * Most series come in order, forward or backward, so nothing is sorted until a
 * point shows that it must be. The timeline is always in one of these modes:
 *
 * Mode       Points so far  A new point goes to       At the end
 * ---------  -------------  ------------------------  -----------------------
 * STREAM     as they come   the client                nothing is left to do
 * FORWARD    rising         the journal, and if       replay the journal,
 *                           speculative, the client   unless speculative
 * UNWRITTEN  rising         only the client           nothing is left to do
 * BACKWARD   falling        the journal               replay it backward
 * SORT       in no order    the sorter                pass them on, sorted
 * LOST       in no order    nowhere                   read the files again
 *
 * --sorted and --input-order stay in STREAM. Any other timeline starts in
 * FORWARD, and is speculative if its client can reset. It changes as follows:
 *
 * From       To         When
 * ---------  ---------  -----------------------------------------------------
 * FORWARD    UNWRITTEN  the journal fills a page, the timeline is
 *                       speculative, and the files can be read again
 * FORWARD    BACKWARD   a point steps back, and none has stepped forward
 * FORWARD,   SORT       points have stepped both ways; or on a pipe, the
 * BACKWARD              journal fills a page and digests can take most points
 * BACKWARD   SORT       at the end, if ties must keep their input order
 * UNWRITTEN  LOST       a point steps back
 * LOST       SORT       the second reading starts
 *
 * Under --ties=reverse, a tie counts as a step back. Every change but the first
 * ends speculation, and resets the client.
 */

#include <stdio.h>

#include "lib/base/doubt.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"
#include "query/series/journal.h"
#include "query/series/sort.h"
#include "query/series/timeline.h"

/* The journal's memory where the input is a file, so that it stays small. */
#define SMALL_MEMORY ((size_t)2 << 20)

enum mode {
	MODE_STREAM,
	MODE_FORWARD,
	MODE_UNWRITTEN,
	MODE_BACKWARD,
	MODE_SORT,
	MODE_LOST
};

/* Whether a point comes before, at or after the previous one of its series. */
enum move {
	MOVE_BACK,
	MOVE_NOT,
	MOVE_ON,
	MOVE_KINDS
};

struct timeline {
	struct timeline_client client;
	enum mode mode;
	bool rereadable, speculative;
	struct instant *latest; /* by series */
	size_t capacity;
	uint64_t moves[MOVE_KINDS], added; /* counts of points */
	struct journal journal;
	struct point_sorter sorter;
	char refusal[MESSAGE_SIZE]; /* an error at a speculative point */
};

struct timeline *
timeline_new(const struct timeline_client *client)
{
	struct timeline *const t = allocate(1, sizeof(*t));
	const struct time_order *const time = client->time;

	t->client = *client;
	t->mode = time->ordering == ORDERING_SORT ? MODE_FORWARD : MODE_STREAM;
	t->speculative = t->mode == MODE_FORWARD && client->reset != NULL;
	journal_init(&t->journal, client->payload_size, time->memory);
	point_sorter_init(&t->sorter, client->payload_size,
	    client->several_series, time->ties == TIES_REVERSE,
	    client->digester, time->memory);
	return t;
}

/* Returns "FILE:LINE: at time T in group G", as far as those are known. */
static const char *
locate(const struct timeline *t, const struct points *points, size_t i,
    const char *before, const char *between)
{
	static struct buffer location;

	location.len = 0;
	if (points->batch != NULL)
		buffer_printf(&location,
		    "%s:%zu: ", points->batch->table->source.name.text,
		    batch_line(points->batch, points->rows[i]));
	buffer_printf(&location, "%s%s ", before,
	    t->client.time->columns.count > 0 ? "time" : "row");
	instant_format(&location, points->times[i]);
	buffer_add_string(&location, between);
	if (t->client.describe != NULL)
		buffer_add_string(&location,
		    t->client.describe(t->client.context, points->series[i]));
	return buffer_string(&location);
}

void
timeline_refuse(struct timeline *t, const struct points *points, size_t index,
    const char *why)
{
	if (t->refusal[0] == '\0')
		snprintf(t->refusal, sizeof(t->refusal), "%s %s",
		    locate(t, points, index, "at ", ""), why);
	if (!t->speculative)
		die("%s", t->refusal);
}

/* Returns the last of the points from `i` on that rise within one series. */
INLINE size_t
end_of_rise(const struct points *points, size_t i)
{
	const uint32_t *const series = points->series, id = series[i];
	const struct instant *const times = points->times;

	if (points->rising)
		return points->count - 1;
	for (const size_t last = points->count - 1; i < last &&
	     series[i + 1] == id && times[i + 1].whole > times[i].whole;)
		i++;
	return i;
}

/*
 * Counts the moves. Returns the index of any point that ends a stream, because
 * it breaks --sorted or raises a fatal doubt.
 */
static size_t
follow(struct timeline *t, const struct points *points)
{
	const uint32_t *const series = points->series;
	const struct instant *const times = points->times;
	const size_t count = points->count;
	uint64_t others = 0;
	struct instant *latest = t->latest;
	size_t capacity = t->capacity, i;

	for (i = 0; i < count; i++) {
		if (unlikely(series[i] >= capacity)) {
			latest = ENLARGE(
			    t->latest, t->capacity, series[i] + (size_t)1);
			capacity = t->capacity;
		}
		const struct instant last = latest[series[i]];

		latest[series[i]] = times[i];
		if (likely(times[i].whole > last.whole &&
			last.grain != GRAIN_MISSING)) {
			/*
			 * A rising run of one series needs only its last time
			 * kept.
			 */
			if (i + 1 < count && series[i + 1] == series[i]) {
				i = end_of_rise(points, i);
				latest[series[i]] = times[i];
			}
			continue;
		}
		others++;
		if (last.grain == GRAIN_MISSING)
			continue;
		const int order = instant_compare(times[i], last);

		if (order < 0 && t->mode == MODE_STREAM)
			break;
		if (t->moves[MOVE_NOT + order]++ == 0 && order == 0 &&
		    t->client.time->on_tie != NULL &&
		    t->client.time->on_tie(
			locate(t, points, i, "", " repeats"), times[i])) {
			if (t->mode != MODE_STREAM)
				raise_deferred_doubt();
			break;
		}
	}
	t->moves[MOVE_ON] += count - others;
	return i;
}

static void
stream(struct timeline *t, const struct points *points)
{
	struct points ordered = *points;

	if (t->client.time->ordering == ORDERING_VERIFY)
		ordered.count = follow(t, points);
	t->client.consume(t->client.context, &ordered);
	raise_deferred_doubt();
	if (ordered.count < points->count)
		die("%s goes back in time, against --sorted; %s",
		    batch_location(points->batch, points->rows[ordered.count],
			t->client.time->columns.items[0].column),
		    is_in_repeated_hour(points->times[ordered.count]) ?
			"the clocks went back then, so give --input-order instead" :
			"leave that out, or sort the rows with csvorder");
}

static enum mode
mode_for_moves(const struct timeline *t)
{
	const bool tied = t->moves[MOVE_NOT] > 0;

	if (t->moves[MOVE_BACK] == 0 && !(tied && t->sorter.ties_reversed))
		return t->mode;
	if (t->mode == MODE_UNWRITTEN)
		return MODE_LOST;
	return t->moves[MOVE_ON] == 0 ? MODE_BACKWARD : MODE_SORT;
}

/* Leaves the journal, if that is possible, once it has filled a page. */
static enum mode
mode_for_memory(const struct timeline *t)
{
	if (t->journal.count == 0)
		return t->mode;
	if (t->rereadable)
		return t->speculative ? MODE_UNWRITTEN : t->mode;
	return t->sorter.digests.digester != NULL &&
		t->moves[MOVE_NOT] > t->added / 8 * 7 ?
	    MODE_SORT :
	    t->mode;
}

static void
enter(struct timeline *t, enum mode mode)
{
	if (mode == t->mode)
		return;
	t->mode = mode;
	if (mode == MODE_UNWRITTEN)
		journal_free(&t->journal);
	else if (t->speculative) {
		t->client.reset(t->client.context);
		t->speculative = false;
		t->refusal[0] = '\0';
	}
	if (mode == MODE_SORT)
		journal_replay(
		    &t->journal, false, point_sorter_add, &t->sorter);
}

void
timeline_add(struct timeline *t, const struct points *points)
{
	assert(!in_map);
	if (t->mode == MODE_STREAM) {
		stream(t, points);
		return;
	}
	if (t->mode < MODE_SORT) {
		enter(t, mode_for_memory(t));
		follow(t, points);
		enter(t, mode_for_moves(t));
	}
	t->added += points->count;
	if (t->speculative && t->refusal[0] == '\0')
		t->client.consume(t->client.context, points);
	if (t->mode == MODE_FORWARD || t->mode == MODE_BACKWARD)
		journal_add(&t->journal, points);
	else if (t->mode == MODE_SORT)
		point_sorter_add(&t->sorter, points);
}

/* Rows that were far apart may only now turn out to have the same time. */
static void
consume_sorted(void *timeline, const struct points *points)
{
	struct timeline *const t = timeline;

	if (t->client.time->on_tie != NULL && t->moves[MOVE_NOT] == 0)
		follow(t, points);
	t->client.consume(t->client.context, points);
}

static void
sort_lost_points(
    struct timeline *t, struct table *table, const struct tool *tool)
{
	const uint64_t lost = t->added;

	t->mode = MODE_SORT;
	t->added = 0;
	reread(table, tool);
	if (t->added < lost)
		die("%s: the input changed while it was read; try again when nothing is writing it",
		    table->source.name.text);
}

size_t
timeline_memory(const struct timeline *t)
{
	if (t->mode != MODE_SORT)
		return t->journal.memory;
	return t->sorter.table_is_full ? t->client.time->memory :
					 point_table_bytes(&t->sorter.table);
}

void
timeline_open(struct timeline *t, const struct table *table)
{
	if ((t->rereadable = can_reread(table)))
		t->journal.preferred =
		    MIN(t->client.time->memory, SMALL_MEMORY);
}

void
timeline_run(struct timeline *t, struct table *table, const struct tool *tool)
{
	timeline_open(t, table);
	if (t->rereadable && t->speculative)
		table_prepare_to_reread(table);
	run_tool(table, tool);
	if (t->refusal[0] != '\0')
		die("%s", t->refusal);
	if (t->mode == MODE_LOST)
		sort_lost_points(t, table, tool);
	timeline_close(t);
}

void
timeline_close(struct timeline *t)
{
	/* A backward replay would reverse the ties too. */
	if (t->mode == MODE_BACKWARD && t->moves[MOVE_NOT] > 0 &&
	    !t->sorter.ties_reversed) {
		if (t->journal.spilled > 0 && !t->journal.disk_failed)
			point_sorter_limit(&t->sorter, t->journal.preferred);
		enter(t, MODE_SORT);
	}
	if (t->mode == MODE_SORT) {
		if (t->capacity > 0)
			memset(t->latest, 0, t->capacity * sizeof(*t->latest));
		point_sorter_finish(&t->sorter, consume_sorted, t);
	} else if (t->speculative)
		journal_free(&t->journal);
	else
		journal_replay(&t->journal, t->mode == MODE_BACKWARD,
		    t->client.consume, t->client.context);
}

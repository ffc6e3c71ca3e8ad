#include <stdlib.h>

#include "base/memory.h"
#include "cmd/drawdown/job.h"
#include "store/sorter.h"

/* Past this many distinct times, digests save too little to be worth a table.
 */
#define MOST_DIGESTS 65536
#define DIGEST_COST 256

/*
 * Sorting the points is the general way. For the plain figure, the points of
 * each time are first boiled down to a digest, for as long as that is valid.
 */
static struct sorter sorter;
static struct buffer records; /* on their way to the sorter */

static struct digested {
	size_t series;
	struct instant time;
	struct digest digest;
} * digests;
static uint32_t
    *slots; /* a hash table of digests, each as its index plus one */
static size_t digest_count, digest_capacity, slot_mask;
static bool past_digests;

static bool
has_several_series(void)
{
	return job.groups.columns.count > 0 || job.values.count > 1;
}

/* The payload leaves out what is nearly always zero, to keep spills small. */
struct payload {
	char digits[8];
	int16_t scale;
	uint8_t kind_and_percent, grain;
};

static void
hand_over(void)
{
	sorter.memory = job.memory;
	sorter_add(&sorter, buffer_text(&records));
	records.len = 0;
}

static void
sort_point(const struct point *point)
{
	struct payload payload = { .scale = (int16_t)point->value.scale,
		.kind_and_percent =
		    (uint8_t)(point->value.kind << 1 | point->value.percent),
		.grain = point->time.grain };

	memcpy(payload.digits, &point->value.digits, sizeof(payload.digits));
	const size_t start = record_begin(&records);

	if (has_several_series())
		key_add_word(&records, point->series);
	key_add_signed(&records, point->time.whole);
	if (point->time.fraction != 0)
		key_add_word(
		    &records, point->time.fraction | UINT64_C(1) << 63);
	else
		buffer_add_byte(&records, '\0');
	record_divide(&records, start);
	buffer_add_bytes(&records, &payload, sizeof(payload));
	record_end(&records, start);
}

static struct point
point_of(const char *sorted)
{
	struct text key = record_key(sorted);
	struct point point = { 0 };
	struct payload payload;

	memcpy(&payload, record_payload(sorted).data, sizeof(payload));
	if (has_several_series()) {
		point.series = key_word(key.data);
		key = text_after(key, 8);
	}
	point.time = instant_at(key_signed(key.data),
	    key.len == 16 ? key_word(key.data + 8) : 0, payload.grain);
	memcpy(&point.value.digits, payload.digits, sizeof(payload.digits));
	point.value.scale = payload.scale;
	point.value.kind = payload.kind_and_percent >> 1;
	point.value.percent = payload.kind_and_percent & 1;
	return point;
}

static void
sort_digests(void)
{
	struct number values[DIGEST_VALUES];

	for (size_t i = 0; i < digest_count; i++) {
		for (size_t v = 0,
			    count = digest_values(&digests[i].digest, values);
		     v < count; v++)
			sort_point(&(struct point){
			    digests[i].series, digests[i].time, values[v] });
		hand_over();
	}
	free(digests);
	free(slots);
	past_digests = true;
}

INLINE size_t
home_of(size_t series, struct instant time)
{
	return hash_mix((uint64_t)time.whole, series + time.fraction) *
	    UINT64_C(0x9e3779b97f4a7c15) >>
	    32;
}

INLINE bool
is_digest_of(uint32_t ordinal, size_t series, struct instant time)
{
	const struct digested *const d = &digests[ordinal - 1];

	return d->series == series && d->time.whole == time.whole &&
	    d->time.fraction == time.fraction;
}

static uint32_t *
find_slot(size_t series, struct instant time)
{
	for (size_t i = home_of(series, time);; i++) {
		uint32_t *const slot = &slots[i & slot_mask];

		if (*slot == 0 || is_digest_of(*slot, series, time))
			return slot;
	}
}

/* Kept nearly empty, since a second probe is a mispredicted branch. */
static void
grow_slots(void)
{
	free(slots);
	slot_mask = slot_mask == 0 ? 1023 : 4 * slot_mask + 3;
	slots = allocate(slot_mask + 1, sizeof(*slots));
	for (uint32_t i = 0; i < digest_count; i++)
		*find_slot(digests[i].series, digests[i].time) = i + 1;
}

/* The digest's index plus one, or zero if there is no room for a new one. */
static uint32_t
find_digest(const struct point *point)
{
	if (digest_count >= slot_mask / 8)
		grow_slots();

	uint32_t *const slot = find_slot(point->series, point->time);

	if (*slot != 0 ||
	    digest_count >= MIN(MOST_DIGESTS, job.memory / DIGEST_COST))
		return *slot;
	ENLARGE(digests, digest_capacity, digest_count + 1);
	digests[digest_count].series = point->series;
	digests[digest_count].time = point->time;
	return *slot = (uint32_t)++digest_count;
}

/* Returns how many it took. In two passes, so that the look-ups overlap. */
static size_t
digest_points(const struct point *points, size_t count)
{
	uint32_t guesses[POINTS_AT_ONCE];

	if (slots == NULL)
		grow_slots();
	for (size_t i = 0; i < count; i++)
		guesses[i] = slots[home_of(points[i].series, points[i].time) &
		    slot_mask];
	for (size_t i = 0; i < count; i++) {
		const struct point *const point = &points[i];
		uint32_t ordinal = guesses[i];

		if (unlikely(number_sign(point->value) < 0))
			return i;
		if (unlikely(ordinal == 0 ||
			!is_digest_of(ordinal, point->series, point->time)) &&
		    (ordinal = find_digest(point)) == 0)
			return i;
		digest_add(
		    &digests[ordinal - 1].digest, job.basis, point->value);
	}
	return count;
}

void
order_add(const struct point *points, size_t count)
{
	size_t done = 0;

	if (job.worst_only && !past_digests &&
	    (done = digest_points(points, count)) < count)
		sort_digests();
	for (; done < count; done++)
		sort_point(&points[done]);
	hand_over();
}

static const char *
nowhere(void)
{
	return "";
}

void
order_finish(void)
{
	if (!past_digests)
		sort_digests();
	for (const char *sorted; (sorted = sorter_next(&sorter)) != NULL;) {
		const struct point point = point_of(sorted);

		fold(&point, nowhere);
	}
}

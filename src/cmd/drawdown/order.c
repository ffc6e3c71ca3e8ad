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
static struct buffer record;

static struct digested {
	size_t series;
	struct moment time;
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
sort_point(const struct point *point)
{
	struct payload payload = { .scale = (int16_t)point->value.scale,
		.kind_and_percent =
		    (uint8_t)(point->value.kind << 1 | point->value.percent),
		.grain = point->time.grain };

	memcpy(payload.digits, &point->value.digits, sizeof(payload.digits));
	record.len = 0;
	record_begin(&record);
	if (has_several_series())
		key_add_word(&record, point->series);
	key_add_signed(&record, point->time.whole);
	if (point->time.fraction != 0)
		key_add_word(&record, point->time.fraction | UINT64_C(1) << 63);
	else
		buffer_add_byte(&record, '\0');
	record_divide(&record, 0);
	buffer_add_bytes(&record, &payload, sizeof(payload));
	record_end(&record, 0);
	sorter.memory = job.memory;
	sorter_add(&sorter, buffer_text(&record));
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
	point.time = moment_at(key_signed(key.data),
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

	for (size_t i = 0; i < digest_count; i++)
		for (size_t v = 0,
			    count = digest_values(&digests[i].digest, values);
		     v < count; v++)
			sort_point(&(struct point){
			    digests[i].series, digests[i].time, values[v] });
	free(digests);
	free(slots);
	past_digests = true;
}

INLINE uint32_t *
find_slot(size_t series, struct moment time)
{
	size_t i = hash_mix((uint64_t)time.whole, series + time.fraction) *
		UINT64_C(0x9e3779b97f4a7c15) >>
	    32;

	for (;; i++) {
		uint32_t *const slot = &slots[i & slot_mask];

		if (*slot == 0 ||
		    (digests[*slot - 1].series == series &&
			digests[*slot - 1].time.whole == time.whole &&
			digests[*slot - 1].time.fraction == time.fraction))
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

static bool
digest_point(const struct point *point)
{
	if (unlikely(digest_count >= slot_mask / 8))
		grow_slots();
	uint32_t *const slot = find_slot(point->series, point->time);

	if (likely(*slot != 0)) {
		digest_add(&digests[*slot - 1].digest, job.basis, point->value);
		return true;
	}
	if (digest_count >= MIN(MOST_DIGESTS, job.memory / DIGEST_COST))
		return false;
	ENLARGE(digests, digest_capacity, digest_count + 1);
	digests[digest_count].series = point->series;
	digests[digest_count].time = point->time;
	digest_start(&digests[digest_count].digest, point->value);
	*slot = (uint32_t)++digest_count;
	return true;
}

void
order_add(const struct point *point)
{
	if (job.worst_only && !past_digests) {
		if (number_sign(point->value) >= 0 && digest_point(point))
			return;
		sort_digests();
	}
	sort_point(point);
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

/* Choosing the time zone, and a lock-free cache of the zone's offsets. */

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <time.h>

#include "lib/base/error.h"
#include "lib/base/memory.h"
#include "lib/date/date.h"
#include "lib/date/zone.h"

/*
 * localtime_r takes a lock, so its answers are cached for each slice of time. A
 * slice is just over three days; no zone has changed its offset twice in one.
 */
#define SLICE_SECONDS (INT64_C(1) << 18)
#define FIRST_SLICE (FIRST_SECOND / SLICE_SECONDS - 2)
#define LAST_SLICE (END_SECOND / SLICE_SECONDS + 2)

struct slice {
	int32_t change; /* seconds for which `before` holds; 0 if not cached */
	int16_t before, after; /* offsets in minutes */
};

static_assert(sizeof(struct slice) == sizeof(uint64_t), "a slice is a word");

bool zone_is_set;

static _Atomic uint64_t *slices;

/* The abbreviations that the zone has used since 1970, the latest first. */
static struct abbreviation {
	char name[8];
	int offset;
} abbreviations[32];
static size_t abbreviation_count;

/* The C library silently uses UTC for an unknown zone, so check the file. */
static bool
is_zone_file(const char *path)
{
	char magic[4];
	FILE *const file = fopen(path, "rb");

	if (file == NULL)
		return false;
	const bool found = fread(magic, sizeof(magic), 1, file) == 1 &&
	    memcmp(magic, "TZif", sizeof(magic)) == 0;

	fclose(file);
	return found;
}

static void
set_tz(const char *rules)
{
	if (setenv("TZ", rules, 1) != 0)
		die("out of memory");
}

/* Sets TZ to a full path, so that the file checked is the file used. */
static bool
choose_file(const char *name)
{
	const char *folder = getenv("TZDIR");
	struct buffer rules = { 0 };

	if (folder == NULL || folder[0] == '\0')
		folder = "/usr/share/zoneinfo";
	buffer_printf(&rules, ":%s/%s", folder, name);
	const bool found = is_zone_file(buffer_string(&rules) + 1);

	if (found)
		set_tz(buffer_string(&rules));
	buffer_free(&rules);
	return found;
}

/* POSIX rules start with a name and an offset, as in CET-1CEST or <+03>-3. */
static bool
starts_as_rules(const char *name)
{
	const size_t len = strcspn(name, "0123456789/");

	return (len >= 3 || name[0] == '<') && is_digit(name[len]);
}

/* TZ may also hold a path, or rules. */
static bool
choose_local(void)
{
	const char *name = getenv("TZ");

	if (name == NULL || name[name[0] == ':'] == '\0')
		return true;
	name += name[0] == ':';
	if (name[0] == '/')
		return is_zone_file(name);
	return choose_file(name) || strcmp(name, "UTC") == 0 ||
	    starts_as_rules(name);
}

static int16_t
libc_offset(int64_t seconds)
{
	const time_t time = seconds;
	struct tm tm;

	if (localtime_r(&time, &tm) == NULL)
		return 0;
	const int64_t day = civil_to_days(
	    (struct civil){ tm.tm_year + 1900, tm.tm_mon + 1, tm.tm_mday });
	const int clock = tm.tm_hour * 3600 + tm.tm_min * 60 + tm.tm_sec;

	return (int16_t)floor_divide(
	    day * DAY_SECONDS + clock - seconds + 30, 60);
}

static void
note_abbreviation(time_t time)
{
	struct abbreviation found = { "", libc_offset(time) };
	struct tm tm;

	if (localtime_r(&time, &tm) == NULL ||
	    strftime(found.name, sizeof(found.name), "%Z", &tm) == 0)
		return;
	for (size_t i = 0; i < abbreviation_count; i++)
		if (abbreviations[i].offset == found.offset &&
		    strcmp(abbreviations[i].name, found.name) == 0)
			return;
	if (abbreviation_count < LENGTH(abbreviations))
		abbreviations[abbreviation_count++] = found;
}

bool
zone_set(const char *name)
{
	if (text_is_word(text_of(name), "utc"))
		set_tz("UTC0");
	else if (strcmp(name, "local") == 0 ? !choose_local() :
					      !choose_file(name))
		return false;
	tzset();
	free(slices);
	slices = allocate(LAST_SLICE - FIRST_SLICE + 1, sizeof(*slices));
	zone_is_set = true;
	abbreviation_count = 0;
	for (int64_t time = INT32_MAX; time > 0; time -= 120L * DAY_SECONDS)
		note_abbreviation(time);
	return true;
}

/* Finds any change of offset within the slice by binary search. */
static NOINLINE struct slice
compute_slice(int64_t start)
{
	struct slice slice = { SLICE_SECONDS, libc_offset(start),
		libc_offset(start + SLICE_SECONDS - 1) };

	for (int32_t same = 0;
	     slice.before != slice.after && same + 1 < slice.change;) {
		const int32_t middle = (same + slice.change) / 2;

		if (libc_offset(start + middle) == slice.before)
			same = middle;
		else
			slice.change = middle;
	}
	return slice;
}

struct zone_span
zone_span(int64_t seconds)
{
	const int64_t index = floor_divide(seconds, SLICE_SECONDS);

	if (!zone_is_set || index < FIRST_SLICE || index > LAST_SLICE)
		return (struct zone_span){ INT64_MIN, INT64_MAX, 0 };
	const int64_t start = index * SLICE_SECONDS;
	_Atomic uint64_t *const cached = &slices[index - FIRST_SLICE];
	uint64_t word = atomic_load_explicit(cached, memory_order_relaxed);
	struct slice slice;

	if (unlikely(word == 0)) {
		slice = compute_slice(start);
		memcpy(&word, &slice, sizeof(word));
		atomic_store_explicit(cached, word, memory_order_relaxed);
	}
	memcpy(&slice, &word, sizeof(slice));
	const int64_t change = start + slice.change;

	return seconds < change ?
	    (struct zone_span){ start, change, slice.before } :
	    (struct zone_span){ change, start + SLICE_SECONDS, slice.after };
}

int64_t
zone_instant(int64_t clock)
{
	const int64_t before = zone_span(clock - DAY_SECONDS).offset;
	const int64_t after = zone_span(clock + DAY_SECONDS).offset;

	if (before != after &&
	    zone_span(clock - 60 * before).offset != before &&
	    zone_span(clock - 60 * after).offset == after)
		return clock - 60 * after;
	return clock - 60 * before;
}

enum abbreviation_fit
zone_abbreviation(struct text name, int64_t clock, int *offset)
{
	enum abbreviation_fit fit = ABBREVIATION_UNKNOWN;

	for (size_t i = abbreviation_count; i-- > 0;) {
		const struct abbreviation *const known = &abbreviations[i];

		if (strlen(known->name) != name.len ||
		    strncasecmp(known->name, name.data, name.len) != 0)
			continue;
		*offset = known->offset;
		if (zone_span(clock - 60L * *offset).offset == *offset)
			return ABBREVIATION_IN_FORCE;
		fit = ABBREVIATION_KNOWN;
	}
	return fit;
}

bool
zone_repeats(int64_t seconds)
{
	const int before = zone_span(seconds).offset;
	const int after = zone_span(seconds + DAY_SECONDS).offset;

	return after < before &&
	    zone_span(seconds + 60L * (before - after)).offset == after;
}

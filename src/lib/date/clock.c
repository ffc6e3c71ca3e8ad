/* The current time, and dates relative to it. */

#include <stdatomic.h>
#include <time.h>

#include "lib/date/clock.h"
#include "lib/date/duration.h"
#include "lib/unicode/unicode.h"

#define NOT_READ INT64_MIN

static _Atomic int64_t present = NOT_READ;
static int32_t present_nanos;

void
clock_set(struct date now)
{
	present = now.seconds;
	present_nanos = now.nanos;
}

struct date
clock_now(void)
{
	int64_t unread = NOT_READ;

	/* If threads race, the first wins, so that all see the same time. */
	if (present == NOT_READ)
		atomic_compare_exchange_strong(&present, &unread, time(NULL));
	struct date now = date_at(
	    present, present_nanos != 0 ? GRAIN_FRACTION : GRAIN_SECOND);

	now.nanos = present_nanos;
	return now;
}

struct date
clock_today(void)
{
	return date_of_day(date_day(clock_now()));
}

bool
relative_date_parse(struct text text, struct date *date)
{
	struct duration shift = { 0, DURATION_DAYS };

	text = trim_spaces(text);
	const bool today = text_take_word(&text, "today");

	if (!today && !text_take_word(&text, "now"))
		return false;
	text = trim_spaces(text);
	const bool back = text_take(&text, "-");

	if (back || text_take(&text, "+") ?
		!duration_parse(trim_spaces(text), &shift) :
		text.len > 0)
		return false;
	return (back ? date_subtract : date_add)(
	    today ? clock_today() : clock_now(), shift, date);
}

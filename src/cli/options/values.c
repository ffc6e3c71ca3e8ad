#include "cli/options/shared.h"
#include "csv/column/convention.h"
#include "engine/tool.h"
#include "lib/date/clock.h"
#include "lib/date/date_parse.h"

static const char *const orders[] = { [ORDER_DMY - 1] = "dmy",
	[ORDER_MDY - 1] = "mdy",
	[ORDER_YMD - 1] = "ymd",
	NULL };

static const char *const zones[] = { "UTC", "local", NULL };

static size_t order;
static const char *zone, *now;

static void
add_format(const char *format)
{
	const char *const fault = date_add_format(format);

	if (fault != NULL)
		die_usage(
		    "--date-format \"%s\" %s", SHOW_STRING(format), fault);
}

const struct option_spec value_options[] = {
	{ 0, "date-order", "dmy|mdy|ymd", "how to read 03/04/25", ARG_CHOICE,
	    .count = &order, .choices = orders },
	{ 0, "date-format", "FORMAT",
	    "one more spelling: %d%b%Y, epoch or excel", ARG_CALL,
	    .call = add_format, .choices = date_pattern_names },
	{ 0, "zone", "NAME", "the time zone, such as Europe/Paris or local",
	    ARG_TEXT, .text = &zone, .choices = zones },
	{ 0, "now", "DATE", "the present, in place of the clock's", ARG_TEXT,
	    .text = &now },
	{ 0, "na", "WORD", "one more word for a missing value", ARG_WORDS,
	    .words = &settings.table.missing },
	{ 0 },
};

static void
set_zone(void)
{
	if (zone_set(zone))
		return;
	if (strcmp(zone, "local") == 0)
		die_usage("--zone=local follows TZ, which names no known zone");
	die_usage("--zone does not know \"%s\"; it takes UTC, local, or a name "
		  "in the system's tz database, such as Europe/Paris",
	    SHOW_STRING(zone));
}

static void
set_now(void)
{
	struct date date;

	if (!date_argument_parse(text_of(now), &date))
		die_usage("--now takes a date, such as 2025-01-31 or "
			  "2025-01-31T09:30Z, not \"%s\"",
		    SHOW_STRING(now));
	clock_set(date);
}

void
apply_value_options(void)
{
	date_settings.order = (enum date_order)order;
	settings.table.date_order = order == ORDER_DMY ? CONVENTION_DMY :
	    order == ORDER_MDY                         ? CONVENTION_MDY :
							 CONVENTION_NONE;
	if (zone != NULL)
		set_zone();
	if (now != NULL)
		set_now();
}

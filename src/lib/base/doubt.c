/* The remedy for each kind of doubt, and the printing of doubts. */

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

#include "lib/base/buffer.h"
#include "lib/base/doubt.h"
#include "lib/base/parallel.h"

/* tests/docs/manual.bats parses this table, and compares it with weir(7). */
static const char *const remedies[] = {
	[DOUBT_HEADER_IS_DATA] =
	    "if it is, give --no-header, and if not, --skip=0",
	[DOUBT_HEADER_IS_TITLE] =
	    "use --skip=N if the header is further down, and --skip=0 if it is not",
	[DOUBT_TOTAL] =
	    "give --no-totals if it is data; else filter it out, or if no data follows it, give --until=TEXT",
	[DOUBT_TOTAL_COLUMN] =
	    "leave it out of the list, or give --no-totals if it is data",
	[DOUBT_DECIMAL_MARK] = "give --decimal=comma or --decimal=point",
	[DOUBT_NEXT_STAGE] = "rewrite the column with csvselect and COLUMN:num",
	[DOUBT_MIXED_FILES] =
	    "rewrite it with csvselect and COLUMN:num or COLUMN:date",
	[DOUBT_VALUE_IS_TEXT] = "use === if text is meant",
	[DOUBT_NO_DATES] =
	    "give the column's spelling with --date-format, or use === for text",
	[DOUBT_GROUP_CASE] =
	    "join them with -i, or keep them apart with COLUMN:text",
	[DOUBT_VALUE_CASE] = "match both with -i, or just one with ===",
	[DOUBT_REPEATED_TIME] =
	    "if they are separate series, use -g (in mape, -k); if not, give --ties=input, or --ties=reverse where the newest come first",
	[DOUBT_NEWEST_FIRST] =
	    "go by time with -t COLUMN, or as the rows come with --input-order",
	[DOUBT_EPOCH_UNITS] =
	    "give --date-format=epoch to read each cell by its size, or epoch-s or epoch-ms",
	[DOUBT_YEAR_FIRST] = "give --date-order=ymd, or else dmy or mdy",
	[DOUBT_RETURNS_UNIT] =
	    "give --returns=percent or --returns=fraction, and for prices, neither",
	[DOUBT_NUMBER_IS_NAME] =
	    "put a name in braces, and give a number a decimal point",
	[DOUBT_SORTED_AS_TEXT] = "end the key in :num, :date or :text",
	[DOUBT_GROUP_DATES] =
	    "give --date-order=dmy or --date-order=mdy, or keep that order with COLUMN:text",
	[DOUBT_PACKED_DATES] =
	    "give that format, or --date-format=number to keep the numbers",
	[DOUBT_NOT_LEVELS] =
	    "for returns give --returns, and for gains and losses --changes; for levels, give --absolute or --levels",
	[DOUBT_MISSING_CODE] =
	    "if it is one, give it to --na, and if not, write a % in the cell",
	[DOUBT_PER_YEAR] =
	    "correct --per-year, or give --input-order to ignore the dates",
	[DOUBT_TWO_TIMES] =
	    "choose the time with -t; for trades, that is when they closed",
	[DOUBT_HISTORY_OVERLAPS] =
	    "cut the history with csvfilter, or leave out -t",
	[DOUBT_REPEATED_HOUR] =
	    "if the rows come in time order, give --input-order",
	[DOUBT_EXCLUSIVE] = "for the rows that meet either, give --any",
	[DOUBT_TEXT_AGAINST_NUMBER] =
	    "correct the cell, or if it means no value, give it to --na",
	[DOUBT_KEY_SPELLING] =
	    "add that to the command, or if the spelling matters, end the key in :text",
	[DOUBT_CURRENCIES] =
	    "keep them apart with -g, or drop the signs first with csvselect and COLUMN:num",
	[DOUBT_GROUP_NUMBERS] =
	    "join them with COLUMN:num, or keep them apart with COLUMN:text",
	[DOUBT_DAYS_AS_SECONDS] =
	    "for hours multiply by 24 instead, and for minutes by 1440; to keep the division, write the divisor as in (1*3600)",
};

static_assert(LENGTH(remedies) == DOUBT_COUNT, "a doubt lacks its remedy");

static atomic_bool raised[DOUBT_COUNT];
static struct buffer deferred; /* the message of a fatal doubt */

PRINTF(2, 0)
static void
give_doubt(enum doubt kind, const char *format, va_list args)
{
	char cause[MESSAGE_SIZE];

	assert(!in_map);
	if (atomic_exchange(&raised[kind], true))
		return;
	vsnprintf(cause, sizeof(cause), format, args);
	if (!messages.strict)
		warning("%s; %s", cause, remedies[kind]);
	else if (deferred.len == 0)
		buffer_printf(&deferred, "%s; %s", cause, remedies[kind]);
}

void
doubt(enum doubt kind, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	give_doubt(kind, format, args);
	va_end(args);
	raise_deferred_doubt();
}

bool
defer_doubt(enum doubt kind, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	give_doubt(kind, format, args);
	va_end(args);
	return deferred.len > 0;
}

void
raise_deferred_doubt(void)
{
	if (deferred.len > 0)
		die("%s", buffer_string(&deferred));
}

bool
has_doubted(enum doubt kind)
{
	return raised[kind];
}

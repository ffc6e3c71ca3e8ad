/* Warnings that a result may be wrong. weir(7) has the same table. */
#ifndef WEIR_BASE_DOUBT_H
#define WEIR_BASE_DOUBT_H

#include "lib/base/error.h"

enum doubt {
	DOUBT_HEADER_IS_DATA,
	DOUBT_HEADER_IS_TITLE,
	DOUBT_TOTAL,
	DOUBT_TOTAL_COLUMN,
	DOUBT_DECIMAL_MARK,
	DOUBT_NEXT_STAGE,
	DOUBT_MIXED_FILES,
	DOUBT_VALUE_IS_TEXT,
	DOUBT_NO_DATES,
	DOUBT_GROUP_CASE,
	DOUBT_VALUE_CASE,
	DOUBT_REPEATED_TIME,
	DOUBT_NEWEST_FIRST,
	DOUBT_EPOCH_UNITS,
	DOUBT_YEAR_FIRST,
	DOUBT_RETURNS_UNIT,
	DOUBT_NUMBER_IS_NAME,
	DOUBT_SORTED_AS_TEXT,
	DOUBT_COUNT
};

/*
 * Gives the place and the cause, once for each kind; the table adds how to
 * settle it. Under --strict it ends the tool. Not for use in a map.
 */
void doubt(enum doubt, const char *, ...) PRINTF(2, 3);

/* So that a check can stop once it has spoken. Any thread may ask. */
bool has_doubted(enum doubt);

#endif

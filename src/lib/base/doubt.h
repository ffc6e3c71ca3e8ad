/*
 * A doubt is a warning that a result may be wrong, which --strict makes an
 * error. weir(7) lists the same doubts, and query/check has the code that
 * raises them.
 */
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
	DOUBT_GROUP_DATES,
	DOUBT_PACKED_DATES,
	DOUBT_NOT_LEVELS,
	DOUBT_MISSING_CODE,
	DOUBT_PER_YEAR,
	DOUBT_TWO_TIMES,
	DOUBT_HISTORY_OVERLAPS,
	DOUBT_REPEATED_HOUR,
	DOUBT_EXCLUSIVE,
	DOUBT_TEXT_AGAINST_NUMBER,
	DOUBT_KEY_SPELLING,
	DOUBT_CURRENCIES,
	DOUBT_GROUP_NUMBERS,
	DOUBT_DAYS_AS_SECONDS,
	DOUBT_COUNT
};

/*
 * Prints the location and cause that `format` gives, and then the remedy for
 * that kind of doubt. Each kind is raised only once. Under --strict it ends the
 * tool. A map must not call it.
 */
void doubt(enum doubt kind, const char *format, ...) PRINTF(2, 3);

/*
 * Like doubt, but under --strict it returns true, and the tool ends only in
 * raise_deferred_doubt. Meanwhile the caller can write the earlier rows.
 */
bool defer_doubt(enum doubt kind, const char *format, ...) PRINTF(2, 3);
void raise_deferred_doubt(void);

/* Lets a check stop once its doubt has been raised. Any thread may ask. */
bool has_doubted(enum doubt kind);

#endif

/* How a cell can be read, before its column has a say. */
#ifndef WEIR_COLUMN_CONVENTION_H
#define WEIR_COLUMN_CONVENTION_H

#include "csv/read/table.h"
#include "lib/date/date.h"

/* For TYPE_NUMBER or TYPE_DATE, where that is called for. */
enum convention cell_convention(enum type, struct text cell);

/*
 * The way of a padded cell that would settle its column; else CONVENTION_NONE.
 */
enum convention decisive_convention(
    const struct table *, enum type, struct text cell);

/* What a two-way number is taken for where nothing settles it, if anything. */
enum convention default_decimal_mark(struct dialect, struct text cell);

/* Whether it could be a spreadsheet's count of days. */
bool looks_like_serial(struct text cell);

/* A guess, so a rare spelling is text. TYPE_NONE for a missing value. */
enum type type_of(const struct table *, struct text cell);

/* Whether a cell that reads like this shows its column's convention. */
INLINE bool
is_decisive(enum convention convention)
{
	return convention >= CONVENTION_POINT && convention <= CONVENTION_MDY;
}

/*
 * A type has two conventions. This gives one, and other_convention the other.
 */
INLINE enum convention
first_convention(enum type type)
{
	return type == TYPE_DATE ? CONVENTION_DMY : CONVENTION_POINT;
}

INLINE enum convention
other_convention(enum convention convention)
{
	static const enum convention others[] = { [CONVENTION_POINT] =
						      CONVENTION_COMMA,
		[CONVENTION_COMMA] = CONVENTION_POINT,
		[CONVENTION_DMY] = CONVENTION_MDY,
		[CONVENTION_MDY] = CONVENTION_DMY };

	assert(is_decisive(convention));
	return others[convention];
}

INLINE char
mark_character(enum convention convention)
{
	return convention == CONVENTION_COMMA ? ',' : '.';
}

/* A date on the command line, where no column can settle how it is read. */

/* False if it is no date. One that has two readings is a usage error. */
bool date_argument_parse(struct text, struct date *);

/* Reads four digits as a whole year; false for any other text. */
bool year_argument_parse(struct text text, struct date *date);

#endif

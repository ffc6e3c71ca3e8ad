/*
 * Which conventions can read a cell, taken by itself. A number has a decimal
 * point or a decimal comma, and a date has the day or the month first:
 *
 *	1.5    CONVENTION_POINT        25/12/2025  CONVENTION_DMY
 *	1,234  CONVENTION_AMBIGUOUS    03/04/2025  CONVENTION_AMBIGUOUS
 *	1234   CONVENTION_EITHER       2025-12-25  CONVENTION_EITHER
 *
 * A `type` argument is TYPE_NUMBER or TYPE_DATE. A map may call any of these
 * functions but date_argument_parse.
 */
#ifndef WEIR_COLUMN_CONVENTION_H
#define WEIR_COLUMN_CONVENTION_H

#include "csv/read/table.h"
#include "lib/date/date.h"

/* Returns CONVENTION_NONE if neither convention can read the cell. */
enum convention cell_convention(enum type type, struct text cell);

/*
 * Returns the convention of a padded cell that only one convention can read,
 * and otherwise CONVENTION_NONE. A missing value decides nothing.
 */
enum convention decisive_convention(
    const struct table *table, enum type type, struct text cell);

/*
 * Returns the mark that the separator implies for an ambiguous number:
 *
 *	separator  1.234  1,234
 *	comma      point  point
 *	semicolon  none   comma
 *	other      point  none
 */
enum convention default_decimal_mark(struct dialect dialect, struct text cell);

/* Whether the cell could be a spreadsheet's serial date, such as 45000. */
bool looks_like_serial(struct text cell);

/* Guesses a cell's type. Rare spellings are text; missing is TYPE_NONE. */
enum type type_of(const struct table *table, struct text cell);

/* Whether a cell's convention is a single one, and so decides its column's. */
INLINE bool
is_decisive(enum convention convention)
{
	return convention >= CONVENTION_POINT && convention <= CONVENTION_MDY;
}

/* Returns one of a type's two conventions; other_convention is the other. */
INLINE enum convention
first_convention(enum type type)
{
	return type == TYPE_DATE ? CONVENTION_DMY : CONVENTION_POINT;
}

INLINE enum convention
other_convention(enum convention convention)
{
	static const enum convention others[] = {
		[CONVENTION_POINT] = CONVENTION_COMMA,
		[CONVENTION_COMMA] = CONVENTION_POINT,
		[CONVENTION_DMY] = CONVENTION_MDY,
		[CONVENTION_MDY] = CONVENTION_DMY,
	};

	assert(is_decisive(convention));
	return others[convention];
}

INLINE char
mark_character(enum convention convention)
{
	return convention == CONVENTION_COMMA ? ',' : '.';
}

/*
 * Parses a date on the command line, where no column can decide the order.
 * Returns false if the text is no date. An ambiguous date is a usage error,
 * unless --date-order decides it.
 */
bool date_argument_parse(struct text text, struct date *date);

/* Reads four digits as a whole year; false for any other text. */
bool year_argument_parse(struct text text, struct date *date);

#endif

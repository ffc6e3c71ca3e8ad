/*
 * Common date formats that need --date-format, for doubts and advice. A set of
 * them has a bit for each. Only one thread at a time may call these functions.
 */
#ifndef WEIR_DATE_DATE_GUESS_H
#define WEIR_DATE_DATE_GUESS_H

#include "lib/date/date_parse.h"

#define COMMON_FORMATS 30
#define ALL_COMMON_FORMATS ((UINT32_C(1) << COMMON_FORMATS) - 1)

/* Reads the text as it is written, in one of the formats. */
bool common_format_read(size_t index, struct text text, struct date *date);

/* Returns those of the candidates that read the text. */
uint32_t common_formats_of(struct text text, uint32_t candidates);

/* Appends an option for each format, with "or" after any text before it. */
void add_format_options(struct buffer *out, uint32_t set);

/* The options under which some texts would all be dates. */
struct date_guess {
	uint32_t formats;
	bool epoch;
	bool orders[ORDER_YMD + 1]; /* by enum date_order */
};

/*
 * Start with a text that is no date, and narrow the guess with its neighbours.
 */
struct date_guess date_guess_of(struct text text);
void date_guess_narrow(struct date_guess *guess, struct text text);

/* As add_format_options. It may append nothing. */
void add_guessed_options(struct buffer *out, struct date_guess guess);

/* Whether the text is probably a date, in a spelling that may be unknown. */
bool resembles_date(struct text text);

#endif

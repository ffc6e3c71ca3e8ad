/* The currency signs, words and codes that may stand beside a number. */
#ifndef WEIR_NUMBER_CURRENCY_H
#define WEIR_NUMBER_CURRENCY_H

#include "lib/base/text.h"

/* Each removes a currency from the start of *text, or returns false. */
bool take_usual_currency(struct text *text); /* $ € £ ¥ ₽ */
bool take_currency(struct text *text);      /* any sign, or a word such as kr */
bool take_currency_code(struct text *text); /* such as CHF */

/* Compares two of those. $ may be USD or CAD, but those two differ. */
bool may_be_same_currency(struct text a, struct text b);

#endif

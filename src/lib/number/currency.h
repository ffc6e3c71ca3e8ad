/* What may stand beside an amount of money. */
#ifndef WEIR_NUMBER_CURRENCY_H
#define WEIR_NUMBER_CURRENCY_H

#include "lib/base/text.h"

/* Each removes one from the start of the text, and says whether it did. */
bool take_usual_currency(struct text *); /* $ € £ ¥ ₽ */
bool take_currency(struct text *);       /* any sign, or a word such as kr */
bool take_currency_code(struct text *);  /* such as CHF */

#endif

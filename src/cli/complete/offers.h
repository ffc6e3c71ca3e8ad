/* The words that may finish an option's value or an operand. */
#ifndef WEIR_COMPLETE_OFFERS_H
#define WEIR_COMPLETE_OFFERS_H

#include "cli/options/option.h"
#include "lib/base/keyset.h"

struct offers {
	struct text typed;
	const struct keyset *(*columns)(void);

	struct buffer lines; /* each a whole word, perhaps a tab and its help */
	size_t count, columns_fitting;
	bool open;  /* the word may go on, so no space should follow */
	bool files; /* if there are no lines, a file's name is wanted */
};

/* Offers `word` for the end of the typed text that `item` is, if it fits. */
void offer(
    struct offers *, struct text item, struct text word, const char *help);

/* `value` is the end of the typed text. */
void offer_values(struct offers *, struct text value, enum argument_kind,
    const char *const *choices);

#endif

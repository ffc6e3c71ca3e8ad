/* The labels of totals, which would count twice if they were taken for data. */
#ifndef WEIR_ENGINE_TOTAL_LABEL_H
#define WEIR_ENGINE_TOTAL_LABEL_H

#include "lib/base/text.h"

#define MAX_LABEL 80 /* bytes; a longer text is no label */

/* Whether a row's first filled cell, or a column's name, marks a total. */
bool is_total_label(struct text label);

#endif

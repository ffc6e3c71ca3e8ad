/* Files that people feed to CSV tools by mistake. */
#ifndef WEIR_PARSE_NOT_CSV_H
#define WEIR_PARSE_NOT_CSV_H

#include "lib/base/text.h"

/* What a file with this first line is and what to do about it, or NULL. */
const char *non_csv_format(struct text first_line);

#endif

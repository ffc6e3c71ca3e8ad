/* Recognizes files that people feed to CSV tools by mistake. */
#ifndef WEIR_PARSE_NOT_CSV_H
#define WEIR_PARSE_NOT_CSV_H

#include "lib/base/text.h"

/*
 * Returns a phrase for a file that starts with `line`, such as "JSON, not CSV;
 * export the table as CSV first", or NULL if the file may be CSV.
 */
const char *non_csv_format(struct text line);

#endif

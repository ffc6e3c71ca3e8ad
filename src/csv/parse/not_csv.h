/* Recognizes files that people feed to CSV tools by mistake. */
#ifndef WEIR_PARSE_NOT_CSV_H
#define WEIR_PARSE_NOT_CSV_H

#include "lib/base/text.h"

/*
 * Returns a phrase for a file that starts with `line`, such as "gzip data; pipe
 * it through zcat", or NULL if the file may be CSV.
 */
const char *non_csv_format(struct text line);

#endif

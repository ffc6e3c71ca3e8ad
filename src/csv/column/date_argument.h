/* A date on the command line, where no column can settle how it is read. */
#ifndef WEIR_COLUMN_DATE_ARGUMENT_H
#define WEIR_COLUMN_DATE_ARGUMENT_H

#include "lib/date/date.h"

/* False if it is no date. One that has two readings is a usage error. */
bool date_argument_parse(struct text, struct date *);

#endif

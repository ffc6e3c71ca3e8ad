/* A row filter copies cells as they are, so its files had better agree. */
#ifndef WEIR_RUN_MIXTURE_H
#define WEIR_RUN_MIXTURE_H

#include "table/batch.h"

/* Warns if a file's first rows go against an earlier file's conventions. */
void watch_for_mixture(struct batch *);

#endif

/* Reads one file in blocks, on as many threads as suit it. */
#ifndef WEIR_RUN_DRIVER_H
#define WEIR_RUN_DRIVER_H

#include "run/turn.h"

struct driver;

/* As -j and the CPUs allow. */
size_t usable_threads(void);

struct driver *driver_new(struct turns *);

/* Takes the open file to its end; false if the tool stopped before that. */
bool drive(struct driver *);

#endif

/* Reads one file in blocks, on as many threads as suit it. */
#ifndef WEIR_ENGINE_DRIVER_H
#define WEIR_ENGINE_DRIVER_H

#include "engine/commit.h"

struct driver;

/* As -j and the CPUs allow. */
size_t usable_threads(void);

struct driver *driver_new(struct run_state *);

/* Takes the open file to its end; false if the tool stopped before that. */
bool drive(struct driver *);

#endif

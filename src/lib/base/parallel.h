/* Doing the parts of a job on threads of their own. */
#ifndef WEIR_BASE_PARALLEL_H
#define WEIR_BASE_PARALLEL_H

#include "lib/base/compiler.h"

#define MAX_PARALLEL_PARTS 8

/*
 * True while this thread runs a tool's map. Functions that only the commit may
 * call assert that it is false, since the fault would otherwise show only as a
 * race.
 */
extern _Thread_local bool in_map;

/* How many CPUs there are to use, up to `max`. */
size_t count_cpus(size_t max);

/* Detached, as a tool may end at any moment. False if none can start. */
bool start_thread(void *(*)(void *), void *argument);

/* Calls the function for each of the parts, and waits. */
void in_parallel(
    size_t count, void (*)(void *context, size_t part), void *context);

#endif

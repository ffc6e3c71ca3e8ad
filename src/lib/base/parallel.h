/* Threads, and running the parts of a job in parallel. */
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

/* Returns how many CPUs this process may use, up to `max`. */
size_t count_cpus(size_t max);

/* Returns false on failure. The thread is detached: a tool may exit at once. */
bool start_thread(void *(*function)(void *argument), void *argument);

/*
 * Calls `function` for each part from 0 to count - 1, and waits for them all.
 * `count` is at most MAX_PARALLEL_PARTS. The calling thread runs part 0, and
 * any part whose thread cannot start.
 */
void in_parallel(
    size_t count, void (*function)(void *context, size_t part), void *context);

#endif

/* Adds up the time that threads spend in each stage. */

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "lib/base/compiler.h"
#include "lib/base/stages.h"

static bool timing;
static _Atomic uint64_t totals[STAGE_IDLE + 1]; /* in nanoseconds */
static _Thread_local enum stage current = STAGE_IDLE;
static _Thread_local uint64_t since;

void
stages_start(void)
{
	const char *const wanted = getenv("WEIR_TIMES");

	timing = wanted != NULL && strcmp(wanted, "1") == 0;
	stage_enter(STAGE_REST);
}

enum stage
stage_enter(enum stage stage)
{
	struct timespec time;

	if (!timing)
		return stage;
	clock_gettime(CLOCK_MONOTONIC, &time);
	const uint64_t now =
	    (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
	const enum stage left = current;

	totals[left] += now - since;
	since = now;
	current = stage;
	return left;
}

void
stages_report(void)
{
	static const char *const names[STAGE_IDLE] = { "rest", "read", "commit",
		"load", "map", "parts" };
	double seconds[STAGE_IDLE], whole = 1e-9, serial = 0;

	if (!timing)
		return;
	stage_enter(STAGE_IDLE);
	for (size_t i = 0; i < STAGE_IDLE; i++)
		whole += seconds[i] = (double)totals[i] / 1e9;
	for (size_t i = 0; i < STAGE_IDLE; i++) {
		fprintf(stderr, "%s %.3f s, %.1f%%\n", names[i], seconds[i],
		    100 * seconds[i] / whole);
		if (i <= STAGE_COMMIT)
			serial = MAX(serial, seconds[i]);
	}
	fprintf(stderr, "serial %.0f%%\n", 100 * serial / whole);
}

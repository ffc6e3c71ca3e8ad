/*
 * WEIR_TIMES=1 reports where a tool's time goes. Each thread is always in one
 * stage, and the times of all threads are added up.
 */
#ifndef WEIR_BASE_STAGES_H
#define WEIR_BASE_STAGES_H

/* Only one thread at a time can be in each of the first three. */
enum stage {
	STAGE_REST, /* what the main thread does before and after the input */
	STAGE_READ,
	STAGE_COMMIT,
	STAGE_LOAD, /* the part of reading that threads can do at once */
	STAGE_MAP,
	STAGE_PARTS, /* the work of in_parallel */
	STAGE_IDLE   /* waiting for other threads, which is not counted */
};

/* Starts the clock if WEIR_TIMES is set. Call it before any thread starts. */
void stages_start(void);

/* Moves this thread to a stage, and returns the stage that it was in. */
enum stage stage_enter(enum stage stage);

/* Prints each stage's time on stderr, if the clock was started. */
void stages_report(void);

#endif

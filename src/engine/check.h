/*
 * A check looks for the cause of a doubt, such as a row of totals among the
 * data. This file calls the checks at the right moments; query/check has the
 * checks themselves, and their list.
 *
 * Checks run only in the commit, or on the main thread before or after the run.
 * They count in rows, so that threads and read sizes cannot change what they
 * say.
 */
#ifndef WEIR_ENGINE_CHECK_H
#define WEIR_ENGINE_CHECK_H

#include "csv/read/batch.h"
#include "lib/value/instant.h"

/* What the tool is doing. It is defined in query/check/checks.h. */
struct check_subject;

/* A batch in its commit, before its rows are written or added to any state. */
struct checked_rows {
	struct batch *batch;
	bool stops; /* the tool wants no rows after the selected ones */

	/* Where the tool has these, they have an item for each selected row. */
	const uint32_t *groups;
	const struct instant *times;
	const struct kernel_call *calls; /* a summary's vectors, by node */
	const struct row_writer *writer; /* a row filter's computed cells */
};

/* Returns the end of the batch's rows that the tool has looked at. */
INLINE size_t
rows_reached(const struct checked_rows *rows)
{
	const struct batch *const batch = rows->batch;

	return rows->stops && batch->count > 0 ?
	    batch->selected[batch->count - 1] + 1U :
	    batch->end;
}

/* Any of the functions may be NULL. Each gets the check's own state. */
struct check {
	size_t state_size; /* the state is zeroed at first */

	/* Runs before any row is read. False means the check does not apply. */
	bool (*start)(void *state, const struct check_subject *subject);

	/* Runs for each batch. To be cheap, it should stop after a sample. */
	void (*rows)(void *state, const struct check_subject *subject,
	    const struct checked_rows *rows);

	/* Runs once the tool has all its results, and may run again. */
	void (*finish)(void *state, const struct check_subject *subject);

	/* These run around each file. `whole` is false after an early stop. */
	void (*begin_file)(void *state, const struct check_subject *subject);
	void (*end_file)(
	    void *state, const struct check_subject *subject, bool whole);

	/* Runs after the last file, before any saved rows are written. */
	void (*end_input)(void *state, const struct check_subject *subject);

	/* Sees the first EARLY_ROW_COUNT lines written from saved rows. */
	void (*saved_line)(void *state, struct text line);
};

/* The checks that apply to one run, with their states. NULL stands for none. */
struct checks;

/* `list` ends with NULL. The subject must last as long as the tool. */
struct checks *checks_start(
    const struct check *const *list, const struct check_subject *subject);

/* The driver calls these. */
void checks_begin_file(struct checks *checks);
void checks_end_file(struct checks *checks, bool whole);
void checks_end_input(struct checks *checks);

/* The tool calls these. checks_rows may deselect the last rows. */
void checks_rows(struct checks *checks, const struct checked_rows *rows);
void checks_saved_line(struct checks *checks, struct text line);
void checks_finish(struct checks *checks);

#endif

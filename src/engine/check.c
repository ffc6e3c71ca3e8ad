/* Calling the checks that apply to a run. */

#include <stdlib.h>

#include "engine/check.h"
#include "lib/base/doubt.h"
#include "lib/base/memory.h"

struct checks {
	const struct check *check;
	const struct check_subject *subject;
	struct checks *next;
	max_align_t state[];
};

struct checks *
checks_start(
    const struct check *const *list, const struct check_subject *subject)
{
	struct checks *first = NULL, **last = &first;

	for (; *list != NULL; list++) {
		struct checks *const one =
		    allocate(1, sizeof(*one) + (*list)->state_size);

		one->check = *list;
		one->subject = subject;
		if (one->check->start == NULL ||
		    one->check->start(one->state, subject)) {
			*last = one;
			last = &one->next;
		} else
			free(one);
	}
	return first;
}

void
checks_begin_file(struct checks *checks)
{
	for (; checks != NULL; checks = checks->next)
		if (checks->check->begin_file != NULL)
			checks->check->begin_file(
			    checks->state, checks->subject);
}

void
checks_end_file(struct checks *checks, bool whole)
{
	for (; checks != NULL; checks = checks->next)
		if (checks->check->end_file != NULL)
			checks->check->end_file(
			    checks->state, checks->subject, whole);
}

void
checks_rows(struct checks *checks, const struct checked_rows *rows)
{
	for (; checks != NULL; checks = checks->next)
		if (checks->check->rows != NULL)
			checks->check->rows(
			    checks->state, checks->subject, rows);
}

void
checks_saved_line(struct checks *checks, struct text line)
{
	for (; checks != NULL; checks = checks->next)
		if (checks->check->saved_line != NULL)
			checks->check->saved_line(checks->state, line);
}

void
checks_end_input(struct checks *checks)
{
	for (; checks != NULL; checks = checks->next)
		if (checks->check->end_input != NULL)
			checks->check->end_input(
			    checks->state, checks->subject);
	raise_deferred_doubt();
}

void
checks_finish(struct checks *checks)
{
	for (; checks != NULL; checks = checks->next)
		if (checks->check->finish != NULL)
			checks->check->finish(checks->state, checks->subject);
	raise_deferred_doubt();
}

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
		struct checks *const c =
		    allocate(1, sizeof(*c) + (*list)->state_size);

		c->check = *list;
		c->subject = subject;
		if (c->check->start == NULL ||
		    c->check->start(c->state, subject)) {
			*last = c;
			last = &c->next;
		} else
			free(c);
	}
	return first;
}

void
checks_begin_file(struct checks *checks)
{
	for (struct checks *c = checks; c != NULL; c = c->next)
		if (c->check->begin_file != NULL)
			c->check->begin_file(c->state, c->subject);
}

void
checks_end_file(struct checks *checks, bool whole)
{
	for (struct checks *c = checks; c != NULL; c = c->next)
		if (c->check->end_file != NULL)
			c->check->end_file(c->state, c->subject, whole);
}

void
checks_rows(struct checks *checks, const struct checked_rows *rows)
{
	for (struct checks *c = checks; c != NULL; c = c->next)
		if (c->check->rows != NULL)
			c->check->rows(c->state, c->subject, rows);
}

void
checks_saved_line(struct checks *checks, struct text line)
{
	for (struct checks *c = checks; c != NULL; c = c->next)
		if (c->check->saved_line != NULL)
			c->check->saved_line(c->state, line);
}

void
checks_end_input(struct checks *checks)
{
	for (struct checks *c = checks; c != NULL; c = c->next)
		if (c->check->end_input != NULL)
			c->check->end_input(c->state, c->subject);
	raise_deferred_doubt();
}

void
checks_finish(struct checks *checks)
{
	for (struct checks *c = checks; c != NULL; c = c->next)
		if (c->check->finish != NULL)
			c->check->finish(c->state, c->subject);
	raise_deferred_doubt();
}

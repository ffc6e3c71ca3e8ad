/*
 * Streams rows in input order. The map does the work within each row, and the
 * commit does the work across rows, such as cumsum().
 */

#include <stdio.h>

#include "cmd/csvderive/derive.h"

/* Gives the row writer the results of the late formulas, or of the others. */
static void
set_vectors(const struct frame *frame, struct row_writer *rw, bool late)
{
	const struct program *const program = frame->program;

	for (size_t i = 0; i < rw->projection->vector_count; i++) {
		struct vector *const vector =
		    frame_vector(frame, result_node(program, i));

		if (is_late(program, i) != late)
			continue;
		if (vector->type == TYPE_MIXED) {
			vector_box_all(vector);
			rw->vectors[i] =
			    (struct computed){ .values = vector->values };
			continue;
		}
		struct real_digits *const reals =
		    batch_array(rw->batch, sizeof(*reals));

		find_real_digits(vector->numbers, frame->count, reals);
		rw->vectors[i] =
		    (struct computed){ vector->numbers, .reals = reals };
	}
}

bool
derive_map(void *context, struct row_writer *rw, void *scratch)
{
	struct derivation *const d = context;
	struct derive_scratch *const s = scratch;

	if (!frame_map(&s->frame, &d->program, rw->batch) ||
	    ((d->program.last_phase > PHASE_MAP || d->time.names != NULL) &&
		!groups_map(&d->groups, rw->batch, &s->grouping)))
		return false;
	set_vectors(&s->frame, rw, false);
	return true;
}

/*
 * If a row fails, the rows before it are still written, so that the output does
 * not depend on where the block began.
 */
static bool
commit(void *context, struct row_writer *rw, void *scratch)
{
	struct derivation *const d = context;
	struct batch *const batch = rw->batch;
	struct derive_scratch *const s = scratch;
	struct frame *const frame = &s->frame;

	frame->groups = rw->groups =
	    groups_commit(&d->groups, batch, &s->grouping);
	frame->group_count = groups_count(&d->groups);
	const size_t valid = frame_evaluate(frame, PHASE_COMMIT);

	set_vectors(frame, rw, true);
	if (valid == batch->count)
		return true;
	snprintf(d->failure, sizeof(d->failure), "%s:%zu: %s",
	    batch->table->source.name.text,
	    batch_line(batch, batch->selected[valid]), frame->failure.why);
	if ((batch->count = valid) == 0)
		die("%s", d->failure);
	return false;
}

void
stream_rows(struct derivation *d, struct checks *checks)
{
	struct row_filter filter = { .map = derive_map,
		.scratch_size = sizeof(struct derive_scratch) };

	if (d->program.last_phase > PHASE_MAP)
		filter.commit = commit;
	projection_run(&d->projection, &filter, checks);
	if (d->failure[0] != '\0')
		die("%s", d->failure);
}

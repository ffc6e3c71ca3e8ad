/* Rows in input order, with only the across-row work left for the turn. */

#include <stdio.h>

#include "cmd/csvderive/derive.h"
#include "query/series/watch.h"

static struct derivation *streaming;
static char refusal[MESSAGE_SIZE];

static void
give_results(const struct frame *frame, struct draft *draft, bool late)
{
	const struct program *const program = frame->program;

	for (size_t i = 0; i < draft->projection->vector_count; i++) {
		struct vector *const vector =
		    frame_vector(frame, result_node(program, i));

		if (is_late(program, i) != late)
			continue;
		if (vector->has_boxes) {
			vector_box_all(vector);
			draft->vectors[i] =
			    (struct computed){ .values = vector->values };
			continue;
		}
		struct real_digits *const reals =
		    batch_vector(draft->batch, sizeof(*reals));

		find_real_digits(vector->numbers, frame->count, reals);
		draft->vectors[i] =
		    (struct computed){ vector->numbers, .reals = reals };
	}
}

bool
derive_map(struct derivation *d, struct batch *batch, struct draft *draft,
    struct scratch *s)
{
	if (!frame_map(&s->frame, &d->program, batch) ||
	    ((d->program.last_phase > PHASE_MAP || timing.time != NULL) &&
		!groups_map(&d->groups, batch, &s->grouping)))
		return false;
	give_results(&s->frame, draft, false);
	return true;
}

const uint32_t *
derive_groups(struct derivation *d, struct batch *batch, struct scratch *s)
{
	if (d->program.needs_order && timing.time == NULL &&
	    !timing.input_order)
		watch_for_descent(batch);
	return groups_commit(&d->groups, batch, &s->grouping);
}

static bool
map(struct batch *batch, struct draft *draft, void *scratch)
{
	return derive_map(streaming, batch, draft, scratch);
}

/* The rows before a failure are written, wherever the block began. */
static bool
commit(struct batch *batch, struct draft *draft, void *scratch)
{
	struct scratch *const s = scratch;
	struct frame *const frame = &s->frame;

	frame->groups = derive_groups(streaming, batch, s);
	frame->group_count = groups_count(&streaming->groups);
	const size_t sound = frame_evaluate(frame, PHASE_TURN);

	give_results(frame, draft, true);
	if (sound == batch->count)
		return true;
	snprintf(refusal, sizeof(refusal), "%s:%zu: %s",
	    batch->table->source.name.text,
	    batch_line(batch, batch->live[sound]), frame->failure.why);
	if ((batch->count = sound) == 0)
		die("%s", refusal);
	return false;
}

void
stream_rows(struct derivation *d)
{
	static struct row_filter filter = { .map = map,
		.scratch_size = sizeof(struct scratch) };

	streaming = d;
	if (d->program.last_phase > PHASE_MAP) {
		filter.commit = commit;
		filter.reads_totals = true;
	}
	projection_run(&d->projection, &filter);
	if (refusal[0] != '\0')
		die("%s", refusal);
}

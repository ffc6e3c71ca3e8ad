#include <stdio.h>

#include "cmd/csvlookup/lookup.h"

/* An input row's key, in the scratch's bytes. */
struct probe {
	uint32_t hash, id;
	size_t start, len;
};

struct scratch {
	struct buffer keys;
	struct probe *probes;
	size_t unmatched, first_unmatched;
};

static size_t unmatched;
static char first_unmatched[MESSAGE_SIZE / 2];

/* In passes, so that each look-up's memory is on its way before it is needed.
 */
static bool
find_partners(struct batch *batch, struct scratch *s)
{
	struct probe *const probes = s->probes =
	    batch_vector(batch, sizeof(*probes));
	const size_t count = batch->count;

	s->keys.len = 0;
	for (size_t i = 0; i < count; i++) {
		const size_t start = s->keys.len;

		if (!add_key(&s->keys, &job.input, batch, batch->live[i]))
			return false;
		probes[i] = (struct probe){ .start = start,
			.len = s->keys.len - start };
	}
	for (size_t i = 0; i < count; i++)
		probes[i].hash = keyset_hash(text_head(
		    buffer_since(&s->keys, probes[i].start), probes[i].len));
	for (size_t i = 0; i < count; i++) {
		if (i + 3 * PREFETCH_AHEAD < count)
			keyset_prefetch(&loaded.keys,
			    probes[i + 3 * PREFETCH_AHEAD].hash,
			    probes[i + 2 * PREFETCH_AHEAD].hash,
			    probes[i + PREFETCH_AHEAD].hash);
		probes[i].id = keyset_find(&loaded.keys,
		    text_head(
			buffer_since(&s->keys, probes[i].start), probes[i].len),
		    probes[i].hash);
		if (probes[i].id != NO_KEY)
			__builtin_prefetch(&loaded.first[probes[i].id]);
	}
	return true;
}

static void
write_pairs(struct batch *batch, size_t row, const struct partner *partner)
{
	for (;; partner = &loaded.later[partner->next]) {
		write_all_cells(&batch->out, &job.writer, batch, row);
		buffer_add_padded(&batch->out,
		    (struct text){
			loaded.cells.data + partner->start, partner->len });
		end_row(&batch->out);
		if (partner->next == NONE)
			return;
	}
}

static bool
write_unmatched(struct batch *batch, size_t row)
{
	size_t column = loaded.beyond_ascii ?
	    find_non_ascii(&job.input, batch, row, false) :
	    NONE;

	if (column == NONE && loaded.foreign)
		column = find_non_ascii(&job.input, batch, row, true);
	if (column != NONE)
		return batch_trouble(batch, TROUBLE_ERROR, row, column,
		    "cannot be matched, since only one of the two files is UTF-8; convert the "
		    "other with csvselect --encoding=NAME 1-");
	if (!job.inner) {
		write_all_cells(&batch->out, &job.writer, batch, row);
		for (size_t i = 0; i < job.appended_count; i++)
			write_text(&batch->out, &job.writer, text_of(""));
		end_row(&batch->out);
	}
	return true;
}

static bool
map(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;

	if (!find_partners(batch, s))
		return false;
	s->unmatched = 0;
	for (size_t i = 0; i < batch->count; i++) {
		const uint32_t soon =
		    s->probes[MIN(i + PREFETCH_AHEAD, batch->count - 1)].id;

		if (soon != NO_KEY)
			__builtin_prefetch(
			    loaded.cells.data + loaded.first[soon].start);
		if (s->probes[i].id == NO_KEY) {
			if (s->unmatched++ == 0)
				s->first_unmatched = batch->live[i];
			if (!write_unmatched(batch, batch->live[i]))
				return false;
		} else if (!job.unmatched_only)
			write_pairs(batch, batch->live[i],
			    &loaded.first[s->probes[i].id]);
	}
	return mind_marks(&job.writer, batch);
}

static bool
commit(struct batch *batch, void *scratch)
{
	const struct scratch *const s = scratch;

	if (unmatched == 0 && s->unmatched > 0)
		snprintf(first_unmatched, sizeof(first_unmatched), "%s",
		    batch_blame(batch, s->first_unmatched,
			job.input.keys.items[0].column));
	unmatched += s->unmatched;
	output_write(buffer_text(&batch->out));
	return true;
}

void
join_input(void)
{
	static const struct tool tool = { .map = map,
		.commit = commit,
		.copies_cells = true,
		.scratch_size = sizeof(struct scratch) };

	run(&job.input.table, &tool);
	if (unmatched > 0 && !job.inner && !job.unmatched_only)
		warning(
		    "%zu row%s had no partner in %s, the first at %s; --inner drops such rows, "
		    "and --unmatched shows them",
		    unmatched, PLURAL(unmatched),
		    job.lookup.table.source.name.text, first_unmatched);
}

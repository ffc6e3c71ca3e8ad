/*
 * Holds rows back until their order in time, or their group's total, is known.
 *
 * Each held row is a point. Its payload holds the row's group, its time's
 * offset, the values that later phases need, and the cells that are already
 * formatted. Each phase of the program is one pass over the points, which wait
 * in a journal between passes.
 */

#include "cmd/csvderive/derive.h"
#include "lib/base/memory.h"
#include "query/series/journal.h"
#include "query/series/timeline.h"

struct hold_scratch {
	struct derive_scratch shared;
	struct instant *times;
	const struct date *dates; /* NULL unless the program needs them */
	struct text *payloads;    /* they point into the batch's output */
};

/* The frame's slots whose items are carried from one phase to the next. */
struct slot_list {
	size_t *slots, count;
};

/* Starts a payload. The caller appends the cells. */
static void
pack(struct buffer *out, uint32_t group, int16_t offset,
    const struct frame *frame, struct slot_list carried, size_t row)
{
	buffer_add_bytes(out, &group, sizeof(group));
	buffer_add_bytes(out, &offset, sizeof(offset));
	frame_pack(frame, carried.slots, carried.count, row, out);
}

/*
 * Returns `count` zeros, as series numbers. Rows are sorted as one series,
 * whatever their groups. Only --sorted, which sorts nothing, checks each group
 * separately.
 */
static const uint32_t *
one_series(size_t count)
{
	static uint32_t *zeros;
	static size_t capacity;

	return ENLARGE(zeros, capacity, count);
}

/* Fills the late cells of the first `count` rows, and writes those rows. */
static void
write_rows(struct derivation *d, const struct frame *frame,
    const struct text *cells, size_t count)
{
	static struct buffer room;
	const struct projection *const projection = &d->projection;
	struct value *const values =
	    buffer_array(&room, projection->vector_count, sizeof(*values));

	for (size_t i = 0; i < count; i++) {
		for (size_t k = 0; k < projection->hole_count; k++) {
			const size_t formula = projection->holes[k];

			vector_load(frame_vector(frame,
					result_node(&d->program, formula)),
			    i, &values[formula]);
		}
		projection_write_saved(&d->projection, cells[i], values);
	}
}

static void
hold_for_next_phase(
    struct derivation *d, const struct frame *frame, const struct text *cells)
{
	static struct buffer bytes, room;
	struct text *const texts =
	    buffer_array(&room, frame->count, sizeof(*texts));

	bytes.len = 0;
	for (size_t i = 0; i < frame->count; i++) {
		const size_t start = bytes.len;

		pack(&bytes, frame->groups[i], frame->offsets[i], frame,
		    d->carried[d->phase], i);
		buffer_add_padded(&bytes, cells[i]);
		texts[i].len = bytes.len - start;
	}
	buffer_point_texts(&bytes, texts, frame->count);
	journal_add(&d->next,
	    &(struct points){
		frame->count, one_series(frame->count), frame->times, texts });
}

/*
 * Ends the tool with the frame's failure. A row that has waited has lost its
 * line number, so it is named by its time or row number.
 */
static _Noreturn void
refuse(const struct derivation *d, const struct frame *frame,
    const struct points *points, size_t row)
{
	static struct buffer location;

	if (points->batch != NULL)
		buffer_printf(&location, "%s:%zu",
		    points->batch->table->source.name.text,
		    batch_line(points->batch, points->rows[row]));
	else {
		buffer_add_string(
		    &location, d->timeline != NULL ? "at time " : "in row ");
		instant_format(&location, points->times[row]);
		if (d->groups.columns.count > 0)
			buffer_printf(&location, " in group %s",
			    group_label(&d->groups, frame->groups[row], true));
	}
	die("%s: %s", buffer_string(&location), frame->failure.why);
}

/* Evaluates the current phase on some points, then writes or holds them. */
static void
consume(void *context, const struct points *points)
{
	struct derivation *const d = context;
	static struct frame frame;
	static struct buffer group_room, offset_room, cell_room;
	const struct slot_list carried = d->carried[d->phase - 1];
	const size_t count = points->count;
	uint32_t *const groups =
	    buffer_array(&group_room, count, sizeof(*groups));
	int16_t *const offsets =
	    buffer_array(&offset_room, count, sizeof(*offsets));
	struct text *const cells =
	    buffer_array(&cell_room, count, sizeof(*cells));

	frame_start(&frame, &d->program, count);
	frame.groups = groups;
	frame.times = points->times;
	frame.offsets = offsets;
	frame.group_count = groups_count(&d->groups);
	for (size_t i = 0; i < count; i++) {
		const struct text payload = point_payload(points, 0, i);

		groups[i] = load32(payload.data);
		memcpy(&offsets[i], payload.data + sizeof(*groups),
		    sizeof(*offsets));
		cells[i] =
		    text_after(payload, sizeof(*groups) + sizeof(*offsets));
		frame_unpack(
		    &frame, carried.slots, carried.count, i, &cells[i]);
	}
	const size_t valid = d->phase > d->program.last_phase ?
	    count :
	    frame_evaluate(&frame, d->phase);

	if (d->phase >= d->program.last_phase)
		write_rows(d, &frame, cells, valid);
	else if (valid == count)
		hold_for_next_phase(d, &frame, cells);
	if (points->batch != NULL)
		projection_send_saved(&d->projection);
	if (valid < count)
		refuse(d, &frame, points, valid);
}

static struct instant *
find_times(
    const struct derivation *d, struct batch *batch, const struct date **dates)
{
	struct instant *const times = d->program.needs_dates ?
	    times_of_dates(batch, *dates = read_time_dates(batch, &d->time)) :
	    read_times(batch, &d->time);

	for (size_t i = 0; times != NULL && i < batch->count; i++)
		if (times[i].grain == GRAIN_MISSING) {
			batch_fail(batch, CELL_BAD_ROW, batch->selected[i],
			    d->time.columns.items[0].column,
			    "is in a row with no time, so -t cannot place it; fill that in, or use --skip-bad");
			return NULL;
		}
	return times;
}

static bool
map(void *context, struct row_writer *rw, void *scratch)
{
	struct derivation *const d = context;
	struct batch *const batch = rw->batch;
	struct hold_scratch *const h = scratch;

	h->times = d->timeline != NULL ? find_times(d, batch, &h->dates) :
					 batch_array(batch, sizeof(*h->times));
	if (h->times == NULL || !derive_map(d, rw, &h->shared))
		return false;
	h->payloads = batch_array(batch, sizeof(*h->payloads));
	for (size_t i = 0; i < batch->count; i++) {
		const size_t start = batch->out.len;

		/* The group is unknown until the commit; save fills it in. */
		pack(&batch->out, 0, h->dates != NULL ? h->dates[i].offset : 0,
		    &h->shared.frame, d->carried[PHASE_MAP], i);
		row_writer_save(rw, &batch->out, i);
		h->payloads[i].len = batch->out.len - start;
	}
	buffer_point_texts(&batch->out, h->payloads, batch->count);
	return true;
}

static bool
commit(void *context, struct row_writer *rw, void *scratch)
{
	struct derivation *const d = context;
	struct hold_scratch *const h = scratch;

	rw->groups = groups_commit(&d->groups, rw->batch, &h->shared.grouping);
	rw->times = h->times;
	return true;
}

/*
 * Completes the payloads and passes them to the timeline. Without -t, they go
 * straight to the first pass, with row numbers as their times.
 */
static void
save(void *context, struct row_writer *rw, void *scratch)
{
	struct derivation *const d = context;
	struct batch *const batch = rw->batch;
	struct hold_scratch *const h = scratch;
	const struct text *const texts = h->payloads;
	const uint32_t *const groups = h->shared.grouping.ids;
	const struct points points = { batch->count,
		d->time.ordering == ORDERING_VERIFY ? groups :
						      one_series(batch->count),
		h->times, texts, batch, batch->selected };

	for (size_t i = 0, at = 0; i < batch->count; at += texts[i++].len)
		memcpy(batch->out.data + at, &groups[i], sizeof(*groups));
	if (d->timeline != NULL) {
		timeline_add(d->timeline, &points);
		return;
	}
	number_rows(batch, h->times);
	consume(d, &points);
}

void
hold_rows(struct derivation *d, struct checks *checks)
{
	const struct row_filter filter = { .map = map,
		.commit = commit,
		.scratch_size = sizeof(struct hold_scratch),
		.save = save,
		.skips_empty_rows = d->time.names != NULL };
	const size_t last = d->program.last_phase;

	d->phase = PHASE_COMMIT;
	journal_init(&d->next, 0, d->time.memory);

	d->carried = allocate(last + 1, sizeof(*d->carried));
	for (size_t i = PHASE_MAP; i < last; i++) {
		d->carried[i].slots =
		    allocate(d->program.slot_count, sizeof(size_t));
		d->carried[i].count =
		    carried_slots(&d->program, i, d->carried[i].slots);
	}
	if (d->time.names != NULL) {
		d->timeline = timeline_new(&(struct timeline_client){ &d->time,
		    .several_series = d->time.ordering == ORDERING_VERIFY,
		    .consume = consume, .context = d });
		timeline_open(d->timeline, &d->projection.table);
	}
	projection_run(&d->projection, &filter, checks);
	if (d->timeline != NULL)
		timeline_close(d->timeline);
	while (++d->phase <= last) {
		struct journal waiting = d->next;

		journal_init(&d->next, 0, d->time.memory);
		journal_replay(&waiting, false, consume, d);
	}
}

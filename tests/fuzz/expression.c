/*
 * Expressions on the first line, parted by tabs, and then a table. The results
 * must not depend on the scanner, or on how the rows fall into blocks.
 */

#include "harness.h"
#include "lib/base/memory.h"
#include "query/expr/convert.h"
#include "query/expr/frame.h"

#define GROUPS 2

static struct text sources;
static struct program program;
static struct frame frame;
static struct buffer spelling;
static uint32_t rows_seen;

static bool
bind(void *context, struct header *header)
{
	struct text rest = sources;

	(void)context;
	program = (struct program){ 0 };
	for (const char *tab; (tab = memchr(rest.data, '\t', rest.len)) != NULL;
	     rest = text_between(tab + 1, rest.data + rest.len))
		program_add(
		    &program, text_of("x"), text_between(rest.data, tab));
	program_add(&program, text_of("y"), rest);
	return program_bind(&program, header);
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	(void)context;
	(void)scratch;
	return frame_map(&frame, &program, batch);
}

/* The rows take turns in the groups, and come a minute apart. */
static void
place_rows(struct batch *batch)
{
	uint32_t *const groups = batch_array(batch, sizeof(*groups));
	struct instant *const times = batch_array(batch, sizeof(*times));
	int16_t *const offsets = batch_array(batch, sizeof(*offsets));

	for (size_t i = 0; i < batch->count; i++, rows_seen++) {
		groups[i] = rows_seen % GROUPS;
		times[i] = instant_at(rows_seen * 60, 0, GRAIN_SECOND);
		offsets[i] = 0;
	}
	frame.offsets = offsets;
	frame.groups = groups;
	frame.times = times;
	frame.group_count = GROUPS;
}

/* A result that waits for a total is planned, but never reached. */
static void
write_results(struct buffer *out, size_t row)
{
	for (size_t i = 0; i < program.formula_count; i++) {
		const struct node *const result = result_node(&program, i);

		if (result->phase > PHASE_COMMIT)
			continue;
		const struct value value =
		    vector_get(frame_vector(&frame, result), row);

		REQUIRE(result->type == TYPE_NONE || value.type == TYPE_NONE ||
		    value.type == result->type);
		buffer_add(out, spell_value(&spelling, &value, '.'));
		buffer_add_byte(out, '\n');
	}
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	(void)context;
	place_rows(batch);
	const size_t valid = program.last_phase >= PHASE_COMMIT ?
	    frame_evaluate(&frame, PHASE_COMMIT) :
	    batch->count;

	for (size_t i = 0; i < valid; i++)
		write_results(&batch->out, i);
	record_output(context, batch, scratch);
	if (valid < batch->count)
		die("%s", frame.failure.why);
	return true;
}

static void
job(struct table *table)
{
	const struct tool tool = { .map = map, .commit = commit };

	frame = (struct frame){ 0 };
	spelling = (struct buffer){ 0 };
	rows_seen = 0;
	program_plan(&program, table, '.');
	run_tool(table, &tool);
}

void
fuzz(struct text input)
{
	sources = take_line(&input);
	compare_engines(input, bind, job);
}

#include "project/verdict.h"
#include "base/doubt.h"
#include "base/memory.h"

void
add_suspect(struct guard *guard, struct suspect suspect)
{
	ENLARGE(
	    guard->suspects, guard->suspect_capacity, guard->suspect_count + 1);
	guard->suspects[guard->suspect_count++] = suspect;
}

/* A suspect as this stage reads it, by what is known so far. */
static struct suspect
resolve(const struct guard *guard, struct suspect suspect)
{
	const struct dialect to = guard->writer->dialect;

	if (suspect.place == NONE) {
		suspect.meant =
		    guard->writer->mark == ',' ? WAY_COMMA : WAY_POINT;
		return suspect;
	}
	suspect.meant =
	    evidence_reading(&guard->input, suspect.place, suspect.mark);
	suspect.moved = to.split &&
	    dialect_family(to) != dialect_family(guard->input.dialect);
	return suspect;
}

static void
resolve_suspects(struct guard *guard)
{
	for (; guard->resolved < guard->suspect_count; guard->resolved++)
		guard->suspects[guard->resolved] =
		    resolve(guard, guard->suspects[guard->resolved]);
}

/*
 * A next stage that cannot tell says so itself, but a new separator is often
 * for another program, which goes by nothing else.
 */
static bool
is_misread(const struct guard *guard, const struct suspect *suspect)
{
	const struct evidence *const output = &guard->output;
	const enum way next =
	    evidence_reading(output, suspect->output, suspect->mark);

	if (next != WAY_NONE && next != suspect->meant)
		return true;
	return suspect->moved && output->ways[suspect->output] == WAY_NONE &&
	    usual_way(output->dialect, (struct text){ &suspect->mark, 1 }) !=
	    suspect->meant;
}

bool
would_be_misread(const struct guard *guard, struct suspect suspect)
{
	suspect = resolve(guard, suspect);
	return is_misread(guard, &suspect);
}

static const struct suspect *
find_misread(struct guard *guard)
{
	resolve_suspects(guard);
	for (size_t i = 0; i < guard->suspect_count; i++)
		if (is_misread(guard, &guard->suspects[i]))
			return &guard->suspects[i];
	return NULL;
}

static const char *
cause_of(const struct guard *guard, const struct suspect *suspect)
{
	const struct evidence *const output = &guard->output;

	if (suspect->place != NONE &&
	    guard->table->options->decimal != WAY_NONE)
		return "which is not told of --decimal";
	if (output->ways[suspect->output] != WAY_NONE)
		return "since other cells in its column have the other decimal mark";
	if (suspect->moved)
		return "under the output's separator";
	if (output->seen != 0)
		return "which goes by the other columns' decimal mark";
	if (!output->dialect.split && guard->input.dialect.split)
		return "since a lone column has no separator or neighbour to go by";
	return "since the cells that settled its decimal mark are left out";
}

bool
has_doubts(struct guard *guard)
{
	return guard->mixed != NULL || find_misread(guard) != NULL;
}

void
give_verdict(struct guard *guard)
{
	const struct suspect *const misread = find_misread(guard);

	if (guard->mixed != NULL)
		doubt(DOUBT_MIXED_FILES,
		    "%s has another convention than an earlier file, so a later "
		    "stage may misread the column",
		    guard->mixed);
	if (misread != NULL)
		doubt(DOUBT_NEXT_STAGE,
		    "%s may be read as another number by the next stage, %s",
		    misread->blame, cause_of(guard, misread));
}

static void
refuse_if_misread(const struct guard *guard, struct flow *flow,
    struct batch *batch, size_t row)
{
	const struct dialect to = guard->writer->dialect;
	const struct text cell = cell_text(batch, row, flow->column);
	const enum way way = marked_way(cell);

	if (way == WAY_AMBIGUOUS && to.split &&
	    dialect_family(to) != dialect_family(batch->table->dialect) &&
	    changes_meaning(guard->writer, batch->table, cell))
		die("%s may be read as another number under the output's separator, "
		    "which changes the decimal convention; rewrite the column with "
		    "csvselect -D and COLUMN:num",
		    batch_blame(batch, row, flow->column));
	if (flow->shown == WAY_NONE)
		flow->shown = (enum way)batch->table->options->decimal;
	if (flow->shown == WAY_NONE && is_one_way(way))
		flow->shown = way;
	if (way == WAY_AMBIGUOUS && usual_way(to, cell) != WAY_NONE)
		flow->assumed = usual_way(to, cell);
	if (flow->assumed != WAY_NONE && flow->shown != WAY_NONE &&
	    flow->assumed != flow->shown)
		die("%s is in a column where a cell such as 1,234 may be read as another "
		    "number downstream; rewrite the column with csvselect and COLUMN:num",
		    batch_blame(batch, row, flow->column));
}

void
guard_appended(struct guard *guard, struct batch *batch)
{
	for (size_t i = 0; i < batch->count; i++)
		for (size_t j = 0; j < guard->flow_count; j++)
			refuse_if_misread(
			    guard, &guard->flows[j], batch, batch->live[i]);
}

void
guard_adopt(
    struct guard *guard, const struct guard *appended, size_t first_output)
{
	guard->output.seen = appended->output.seen;
	for (size_t i = 0; i < appended->suspect_count; i++) {
		struct suspect suspect = appended->suspects[i];

		suspect.output += first_output;
		add_suspect(guard, suspect);
	}
	guard->resolved = guard->suspect_count;
}

void
guard_group_name(struct batch *batch, size_t row, size_t column)
{
	const struct table *const table = batch->table;
	const struct writer writer = writer_for_summary(table->options, 2);

	if (dialect_family(writer.dialect) != dialect_family(table->dialect) &&
	    !has_doubted(DOUBT_NEXT_STAGE) &&
	    changes_meaning(&writer, table, cell_text(batch, row, column)))
		doubt(DOUBT_NEXT_STAGE,
		    "%s names a group, and may be read as another number under "
		    "the output's separator",
		    batch_blame(batch, row, column));
}

#include "query/rows/verdict.h"
#include "lib/base/doubt.h"
#include "lib/base/memory.h"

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

	if (suspect.place == NONE)
		return suspect;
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

void
guard_group_name(struct batch *batch, size_t row, size_t column)
{
	const struct table *const table = batch->table;
	const struct writer writer = writer_for_summary(table->options, 2);

	/* Asked first, as the cell lies in another core's cache. */
	if (writer.dialect.separator != table->dialect.separator &&
	    !has_doubted(DOUBT_NEXT_STAGE) &&
	    separator_changes_meaning(
		table, writer.dialect, cell_text(batch, row, column)))
		doubt(DOUBT_NEXT_STAGE,
		    "%s names a group, and may be read as another number under "
		    "the output's separator",
		    batch_blame(batch, row, column));
}

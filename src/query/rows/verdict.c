#include "query/rows/verdict.h"
#include "lib/base/doubt.h"
#include "lib/base/memory.h"

void
add_ambiguous(struct guard *guard, struct ambiguous_output ambiguous)
{
	ENLARGE(guard->ambiguous_outputs, guard->ambiguous_capacity,
	    guard->ambiguous_count + 1);
	guard->ambiguous_outputs[guard->ambiguous_count++] = ambiguous;
}

/* A suspect as this stage reads it, by what is known so far. */
static struct ambiguous_output
resolve(const struct guard *guard, struct ambiguous_output ambiguous)
{
	const struct dialect to = guard->writer->dialect;

	if (ambiguous.field == NONE)
		return ambiguous;
	ambiguous.meant = evidence_reading(&guard->input, ambiguous.field,
	    (struct text){ &ambiguous.mark, 1 }, EARLY_ROW_COUNT);
	ambiguous.moved = to.split &&
	    dialect_family(to) != dialect_family(guard->input.dialect);
	return ambiguous;
}

static void
resolve_ambiguous(struct guard *guard)
{
	for (; guard->resolved < guard->ambiguous_count; guard->resolved++)
		guard->ambiguous_outputs[guard->resolved] =
		    resolve(guard, guard->ambiguous_outputs[guard->resolved]);
}

/*
 * A next stage that cannot tell says so itself, but a new separator is often
 * for another program, which goes by nothing else.
 */
static bool
is_misread(const struct guard *guard, const struct ambiguous_output *ambiguous)
{
	const struct evidence *const output = &guard->output;
	const struct text mark = { &ambiguous->mark, 1 };
	const enum convention next =
	    evidence_reading(output, ambiguous->output, mark, EARLY_ROW_COUNT);

	if (next != CONVENTION_NONE && next != ambiguous->meant)
		return true;
	return ambiguous->moved &&
	    output->conventions[ambiguous->output] == CONVENTION_NONE &&
	    default_decimal_mark(output->dialect, mark) != ambiguous->meant;
}

bool
would_be_misread(const struct guard *guard, struct ambiguous_output ambiguous)
{
	ambiguous = resolve(guard, ambiguous);
	return is_misread(guard, &ambiguous);
}

static const struct ambiguous_output *
find_misread(struct guard *guard)
{
	resolve_ambiguous(guard);
	for (size_t i = 0; i < guard->ambiguous_count; i++)
		if (is_misread(guard, &guard->ambiguous_outputs[i]))
			return &guard->ambiguous_outputs[i];
	return NULL;
}

static const char *
cause_of(const struct guard *guard, const struct ambiguous_output *ambiguous)
{
	const struct evidence *const output = &guard->output;

	if (ambiguous->field != NONE &&
	    guard->table->options->decimal != CONVENTION_NONE)
		return "which is not told of --decimal";
	if (output->conventions[ambiguous->output] != CONVENTION_NONE)
		return "since other cells in its column have the other decimal mark";
	if (ambiguous->moved)
		return "under the output's separator";
	if (output->first_rows[CONVENTION_POINT] != NONE ||
	    output->first_rows[CONVENTION_COMMA] != NONE)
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
	const struct ambiguous_output *const misread = find_misread(guard);

	if (guard->mixed != NULL)
		doubt(DOUBT_MIXED_FILES,
		    "%s has another convention than an earlier file, so a later "
		    "stage may misread the column",
		    guard->mixed);
	if (misread != NULL)
		doubt(DOUBT_NEXT_STAGE,
		    "%s may be read as another number by the next stage, %s",
		    misread->location, cause_of(guard, misread));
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
		    batch_location(batch, row, column));
}

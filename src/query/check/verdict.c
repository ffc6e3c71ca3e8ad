/* How the guard judges the ambiguous cells that were written. */

#include "query/check/guard.h"

static enum convention
reading_of(const struct evidence *evidence, size_t field, char mark)
{
	return evidence_reading(
	    evidence, field, (struct text){ &mark, 1 }, EARLY_ROW_COUNT);
}

/* Fills in how this stage reads a copied cell, on the evidence so far. */
static struct ambiguous_output
resolve(const struct guard *guard, struct ambiguous_output cell)
{
	const struct dialect to = guard->writer->dialect;

	if (cell.field == NONE)
		return cell;
	cell.meant = reading_of(&guard->input, cell.field, cell.mark);
	cell.moved = to.split &&
	    dialect_family(to) != dialect_family(guard->input.dialect);
	return cell;
}

/*
 * A weir tool that cannot tell how to read a cell says so itself. But a new
 * separator is often meant for another program, which goes by that alone.
 */
static bool
is_misread(const struct guard *guard, struct ambiguous_output cell)
{
	const struct evidence *const output = &guard->output;
	const enum convention next = reading_of(output, cell.output, cell.mark);

	if (next != CONVENTION_NONE && next != cell.meant)
		return true;
	return cell.moved &&
	    output->conventions[cell.output] == CONVENTION_NONE &&
	    default_decimal_mark(
		output->dialect, (struct text){ &cell.mark, 1 }) != cell.meant;
}

bool
would_be_misread(const struct guard *guard, struct ambiguous_output cell)
{
	return is_misread(guard, resolve(guard, cell));
}

static const char *
cause_of(const struct guard *guard, const struct ambiguous_output *cell)
{
	const struct evidence *const output = &guard->output;

	if (cell->field != NONE &&
	    guard->table->options->decimal != CONVENTION_NONE)
		return "which does not know of this --decimal";
	if (output->conventions[cell->output] != CONVENTION_NONE)
		return "since other cells in its column have the other decimal mark";
	if (cell->moved)
		return "under the output's separator";
	if (output->first_rows[CONVENTION_POINT] != NONE ||
	    output->first_rows[CONVENTION_COMMA] != NONE)
		return "which goes by the other columns' decimal mark";
	if (!output->dialect.split && guard->input.dialect.split)
		return "since a single column does not show which decimal mark it has";
	return "since the cells that settled its decimal mark are left out";
}

bool
give_verdict(struct guard *guard)
{
	struct ambiguous_output *const cells = guard->ambiguous;
	bool fatal = false;

	for (; guard->resolved < guard->ambiguous_count; guard->resolved++)
		cells[guard->resolved] = resolve(guard, cells[guard->resolved]);
	if (guard->mixed != NULL)
		fatal = defer_doubt(DOUBT_MIXED_FILES,
		    "%s is spelled in another way than in an earlier file, so a later "
		    "stage may misread the column",
		    guard->mixed);
	for (size_t i = 0; i < guard->ambiguous_count; i++)
		if (is_misread(guard, cells[i]))
			return defer_doubt(DOUBT_NEXT_STAGE,
			    "%s may be read as another number by the next stage, %s",
			    cells[i].location, cause_of(guard, &cells[i]));
	return fatal;
}

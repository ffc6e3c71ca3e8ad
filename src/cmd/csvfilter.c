/* csvfilter: writes the rows for which conditions hold. */

#include <errno.h>
#include <unistd.h>

#include "cli/command.h"
#include "query/filter/watch.h"
#include "query/rows/row_writer.h"

static struct filter filter;
static bool counting, alarming;
static size_t max = NONE, matches;
static struct projection projection;
static struct filter_watch watch;

struct filter_scratch {
	size_t first, end; /* the rows that the map was given */
	struct condition_scratch scratches[];
};

static void
add_membership(const char *source)
{
	filter_add(&filter, source, TEST_MEMBER);
}

static void
add_comparison(const char *source)
{
	filter_add(&filter, source, TEST_COLUMN);
}

static bool
take_operand(const char *operand)
{
	if (filter.count > 0 ? is_file_operand(operand, OPERATOR_BYTES) :
			       !text_has_any(text_of(operand), OPERATOR_BYTES))
		return false;
	filter_add(&filter, operand, TEST_TEXT);
	return true;
}

static const struct option_spec options[] = {
	{ 0, "any", NULL, "one condition that holds is enough", ARG_NONE,
	    .flag = &filter.any },
	{ 'v', "invert", NULL, "write the other rows", ARG_NONE,
	    .flag = &filter.inverted },
	{ 'i', "ignore-case", NULL, "ignore letter case in text", ARG_NONE,
	    .flag = &filter.ignore_case },
	{ 'c', "count", NULL, "print only how many rows match", ARG_NONE,
	    .flag = &counting },
	{ 'm', "max", "N", "stop at the Nth match", ARG_COUNT, .count = &max,
	    .max = NONE - 1 },
	{ 0, "in", "COL=FILE", "the cell's text is one of FILE's lines",
	    ARG_MEMBERSHIP, .call = add_membership },
	{ 0, "compare", "CONDITION", "the value names a second column",
	    ARG_COMPARISON, .call = add_comparison },
	{ 0, "fail-if-any", NULL, "exit 1 if a row matches; else write nothing",
	    ARG_NONE, .flag = &alarming },
	{ 0 },
};

static const struct command command = {
	.name = "csvfilter",
	.summary =
	    "Write the rows of a CSV table for which every condition holds.",
	.example = "csvfilter area=North 'date>=2025-02-01' data.csv",
	.operands = "CONDITION... [FILE]...",
	.notes =
	    "A CONDITION is a column, an operator and a value: = != < <= > >= compare,\n"
	    "=== and !== take the value as plain text, ~ and !~ as a regular expression.\n"
	    "After < <= > >=, a date may be today or now, as in 'date>=today-7d'.\n",
	.options = options,
	.operand_kind = ARG_CONDITION,
	.take_operand = take_operand,
};

static bool
bind(void *context, struct header *header)
{
	(void)context;
	if (!filter_bind(&filter, header))
		return false;
	if (!counting)
		header_use_all(header);
	return true;
}

static bool
map(void *context, struct row_writer *row_writer, void *scratch)
{
	struct batch *const batch = row_writer->batch;
	struct filter_scratch *const s = scratch;

	(void)context;
	s->first = batch->selected[0];
	s->end = s->first + batch->count;
	return filter_apply(&filter, batch, s->scratches);
}

/* A fatal doubt waits for the rows before its own to be written. */
static bool
heed_variant(struct batch *batch, size_t row)
{
	while (messages.strict && batch->count > 0 &&
	    batch->selected[batch->count - 1] >= row)
		batch->count--;
	if (messages.strict && batch->count > 0)
		return false;
	watch_speak(&watch);
	return true;
}

static bool
commit(void *context, struct row_writer *row_writer, void *scratch)
{
	struct batch *const batch = row_writer->batch;
	const struct filter_scratch *const s = scratch;

	(void)context;
	batch->count = MIN(batch->count, max - matches);
	matches += batch->count;
	const size_t variant = watch_rows(&watch, batch, s->first,
	    matches < max ? s->end : batch->selected[batch->count - 1] + 1U);

	return (variant == NONE || heed_variant(batch, variant)) &&
	    matches < max;
}

/* An unquoted date>=2025 arrives as a bare `date`, with stdout redirected. */
static void
check_operands(struct words files)
{
	for (size_t i = 0; i < files.count; i++) {
		const char *const file = files.items[i];

		if (!text_has_any(text_of(file), "./") &&
		    strcmp(file, "-") != 0 && access(file, F_OK) != 0 &&
		    errno == ENOENT)
			die_usage(
			    "\"%s\" is neither a condition nor a file; quote a condition that has "
			    "a space, < or >, as in '%s>=VALUE'",
			    SHOW_STRING(file), SHOW_STRING(file));
	}
	if (filter.count == 0)
		die_usage("give a condition, in quotes, as in 'price>=10'");
}

static void
run_filter(void)
{
	struct row_filter rows = {
		.map = map, .commit = commit, .reads_totals = true
	};

	rows.scratch_size = sizeof(struct filter_scratch) +
	    filter.step_count * sizeof(struct condition_scratch);
	rows.no_header_alone = alarming;
	if (!counting && (max > 0 || !alarming))
		projection_copy_all(&projection);
	projection_run(&projection, max > 0 ? &rows : NULL);
}

int
main(int argc, char **argv)
{
	const struct words files = parse_command(&command, argc, argv);
	struct buffer count = { 0 };

	check_operands(files);
	projection_open(&projection, files, bind, NULL, counting);
	filter_compile(&filter, &projection.table);
	watch_start(&watch, &filter);
	run_filter();
	watch_finish(&watch, matches);
	if (counting && (matches > 0 || !alarming)) {
		buffer_printf(&count, "%zu\n", matches);
		output_write(buffer_text(&count));
	}
	projection_finish(
	    &projection, alarming && matches > 0 ? STATUS_LIMIT : STATUS_DONE);
}

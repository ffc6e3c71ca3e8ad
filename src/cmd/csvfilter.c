/* csvfilter: writes the rows for which conditions hold. */

#include <errno.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/command.h"
#include "match/condition.h"
#include "run/rows.h"

static struct condition *conditions;
static size_t condition_count, condition_capacity;
static bool any, inverting, ignoring_case, counting, alarming;
static size_t most = NONE, matches;
static struct table table;
static struct writer writer;

static void
add_condition(const char *source, enum test test)
{
	ENLARGE(conditions, condition_capacity, condition_count + 1);
	conditions[condition_count].source = source;
	conditions[condition_count++].test = test;
}

static void
add_membership(const char *source)
{
	add_condition(source, TEST_MEMBER);
}

static void
add_comparison(const char *source)
{
	add_condition(source, TEST_COLUMN);
}

static bool
take_operand(const char *operand)
{
	if (condition_count > 0 ?
		is_file_operand(operand, OPERATOR_BYTES) :
		!text_has_any(text_of(operand), OPERATOR_BYTES))
		return false;
	add_condition(operand, TEST_TEXT);
	return true;
}

static const struct option_spec options[] = {
	{ 0, "any", NULL, "one condition that holds is enough", ARG_NONE,
	    .flag = &any },
	{ 'v', "invert", NULL, "write the other rows", ARG_NONE,
	    .flag = &inverting },
	{ 'i', "ignore-case", NULL, "ignore letter case in text", ARG_NONE,
	    .flag = &ignoring_case },
	{ 'c', "count", NULL, "print only how many rows match", ARG_NONE,
	    .flag = &counting },
	{ 'm', "max", "N", "stop at the Nth match", ARG_COUNT, .count = &most,
	    .most = NONE - 1 },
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
	    "=== and !== take the value as plain text, ~ and !~ as a regular expression.\n",
	.options = options,
	.operand_kind = ARG_CONDITION,
	.take_operand = take_operand,
};

static bool
bind(struct header *header)
{
	for (size_t i = 0; i < condition_count; i++)
		if (!condition_bind(&conditions[i], header))
			return false;
	if (!counting)
		header_use_all(header);
	return true;
}

/* Selects those of the rows from `first` to `end` that are not selected. */
static void
complement(struct batch *batch, uint32_t first, uint32_t end)
{
	const uint32_t *const live = batch->live;
	const size_t count = batch->count;
	size_t next = 0;

	batch->count = end - first;
	batch->live = batch_vector(batch, sizeof(*live));
	batch->count = 0;
	for (uint32_t row = first; row < end; row++) {
		const bool selected = next < count && live[next] == row;

		batch->live[batch->count] = row;
		batch->count += !selected;
		next += selected;
	}
}

/* The first condition sees every row anyway, and two bounds need one look. */
static bool
survey_columns(struct batch *batch)
{
	for (size_t i = 1; i < condition_count; i++) {
		const struct condition *const c = &conditions[i];

		if ((c->column != c[-1].column || c->test != c[-1].test ||
			c->test == TEST_COLUMN) &&
		    !condition_survey(c, batch))
			return false;
	}
	return true;
}

static bool
map(struct batch *batch, void *scratch)
{
	struct tester *const testers = scratch;
	const uint32_t first = batch->live[0],
		       end = batch->live[batch->count - 1] + 1;

	if (!survey_columns(batch))
		return false;
	for (size_t i = 0; i < condition_count; i++)
		if (!condition_apply(&conditions[i], batch, &testers[i]))
			return false;
	if (any != inverting)
		complement(batch, first, end);
	if (counting)
		return true;
	write_rows(&writer, batch, NULL, table.header.count);
	return mind_marks(&writer, batch);
}

static bool
commit(struct batch *batch, void *scratch)
{
	(void)scratch;
	if (batch->count > most - matches) {
		batch->count = most - matches;
		batch->out.len = 0;
		if (!counting)
			write_rows(&writer, batch, NULL, table.header.count);
	}
	if (alarming && !counting && matches == 0 && batch->count > 0)
		write_header(&writer, table.header.names, table.header.count);
	matches += batch->count;
	output_write(buffer_text(&batch->out));
	return matches < most;
}

/* An unquoted date>=2025 reaches us as a bare `date`, with stdout redirected.
 */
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
	if (condition_count == 0)
		die_usage("give a condition, in quotes, as in 'price>=10'");
}

/* For --any: some condition holds where not all of their opposites do. */
static void
compile_conditions(void)
{
	size_t kept = 0;

	for (size_t i = 0; i < condition_count; i++) {
		condition_compile(&conditions[i], &table, ignoring_case, any);
		if (kept == 0 ||
		    !condition_absorb(&conditions[kept - 1], &conditions[i]))
			conditions[kept++] = conditions[i];
	}
	condition_count = kept;
}

int
main(int argc, char **argv)
{
	static struct tool tool = {
		.map = map, .commit = commit, .minds_totals = true
	};
	const struct words files = parse_command(&command, argc, argv);
	struct buffer count = { 0 };

	check_operands(files);
	output_may_be_bare(counting);
	open_input(&table, files, bind);
	compile_conditions();
	writer = writer_like(&table, table.header.count);
	if (!counting && !alarming)
		write_header(&writer, table.header.names, table.header.count);
	tool.copies_cells = !counting;
	tool.scratch_size = condition_count * sizeof(struct tester);
	if (most > 0)
		run(&table, &tool);
	for (size_t i = 0; matches == 0 && i < condition_count; i++)
		if (conditions[i].hint != NULL)
			warning(
			    "no row matched, and %s looks for text; %s, or use ===",
			    SHOW_STRING(conditions[i].source),
			    conditions[i].hint);
	if (counting && (matches > 0 || !alarming)) {
		buffer_printf(&count, "%zu\n", matches);
		output_write(buffer_text(&count));
	}
	finish(alarming && matches > 0 ? STATUS_LIMIT : STATUS_DONE);
}

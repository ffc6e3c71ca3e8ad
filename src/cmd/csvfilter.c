/*
 * csvfilter writes the rows for which conditions hold. The conditions are
 * parsed and tested in query/filter.
 */

#include <errno.h>
#include <unistd.h>

#include "cli/command.h"
#include "query/check/checks.h"
#include "query/filter/filter.h"
#include "query/rows/row_writer.h"

static struct filter filter;
static bool counting, fail_if_any;
static size_t max = NONE, matches;
static struct projection projection;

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

static void
add_expression(const char *source)
{
	filter_add(&filter, source, TEST_EXPRESSION);
}

/*
 * Takes an operand as a condition, unless it looks like a file name. A test
 * such as missing(x) has no operator, but ends in a bracket.
 */
static bool
take_operand(const char *operand)
{
	struct text text = text_of(operand);
	const bool has_operator = filter.operand_count > 0 ?
	    !is_file_operand(operand, OPERATOR_BYTES) :
	    text_has_any(text, OPERATOR_BYTES);

	if (!has_operator &&
	    (is_file_operand(operand, "(") || !text_take_end(&text, ")") ||
		access(operand, F_OK) == 0))
		return false;
	filter_add(&filter, operand, TEST_TEXT);
	return true;
}

static const struct option_spec options[] = {
	{ 0, "any", NULL, "keep a row if any one condition is true", ARG_NONE,
	    .flag = &filter.any },
	{ 'v', "invert", NULL, "write the rows that do not match", ARG_NONE,
	    .flag = &filter.inverted },
	{ 'i', "ignore-case", NULL, "ignore letter case in text", ARG_NONE,
	    .flag = &filter.ignore_case },
	{ 'c', "count", NULL, "print only how many rows match", ARG_NONE,
	    .flag = &counting },
	{ 'm', "max", "N", "stop at the Nth match", ARG_COUNT, .count = &max,
	    .max = NONE - 1 },
	{ 'e', "expression", "EXPR", "a condition that is always an expression",
	    ARG_EXPRESSION, .call = add_expression },
	{ 0, "in", "COL=FILE", "the cell's text is one of FILE's lines",
	    ARG_MEMBERSHIP, .call = add_membership },
	{ 0, "compare", "CONDITION", "compare two columns, as in 'plan>actual'",
	    ARG_COMPARISON, .call = add_comparison },
	{ 0, "fail-if-any", NULL,
	    "exit 1 if a row matches; be silent if none does", ARG_NONE,
	    .flag = &fail_if_any },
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
	    "After < <= > >=, a date may be today or now, as in 'date>=today-7d'.\n"
	    "Conditions may use and, or and arithmetic, as weir-expr(7) describes:\n"
	    "'shop=Harbour and qty*price>100'.\n",
	.options = options,
	.operand_kind = ARG_CONDITION,
	.take_operand = take_operand,
};

static bool
bind(void *context, struct header *header)
{
	if (!filter_bind(context, header))
		return false;
	if (!counting)
		header_use_all(header);
	return true;
}

static bool
map(void *context, struct row_writer *rw, void *scratch)
{
	return filter_apply(context, rw->batch, scratch);
}

/* Applies -m, and counts the matches. */
static bool
commit(void *context, struct row_writer *rw, void *scratch)
{
	struct batch *const batch = rw->batch;

	(void)context, (void)scratch;
	batch->count = MIN(batch->count, max - matches);
	matches += batch->count;
	return matches < max;
}

/*
 * The shell turns an unquoted date>=2025 into the operand `date` and a
 * redirection, so a bare word that names no file gets a hint about quoting.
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
	if (filter.operand_count == 0)
		die_usage("give a condition, in quotes, as in 'price>=10'");
}

static void
run_filter(void)
{
	const struct row_filter rows = { .map = map,
		.commit = commit,
		.scratch_size =
		    filter.step_count * sizeof(struct condition_scratch),
		.no_header_alone = fail_if_any };

	if (!counting && (max > 0 || !fail_if_any))
		projection_copy_all(&projection);
	projection_run(&projection, max > 0 ? &rows : NULL,
	    checks_for((struct check_subject){ .projection = &projection,
		.filter = &filter,
		.uses_totals = true }));

	/* A fatal doubt must come before the count is printed. */
	checks_finish(projection.checks);
}

int
main(int argc, char **argv)
{
	const struct words files = parse_command(&command, argc, argv);
	struct buffer count = { 0 };

	check_operands(files);
	projection_open(&projection, files, bind, &filter, counting);
	filter_compile(&filter, &projection.table);

	run_filter();

	if (counting && (matches > 0 || !fail_if_any)) {
		buffer_printf(&count, "%zu\n", matches);
		output_write(buffer_text(&count));
	}
	projection_finish(&projection,
	    fail_if_any && matches > 0 ? STATUS_LIMIT : STATUS_DONE);
}

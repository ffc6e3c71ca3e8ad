/*
 * csvderive appends computed columns, or replaces columns of the same names.
 *
 *   main.c    the options, and the list of output columns
 *   stream.c  writes each row as it arrives, where the formulas allow
 *   hold.c    holds rows back, for -t and for functions such as total()
 *
 * The expressions themselves are compiled and evaluated in query/expr.
 */

#include <stdlib.h>

#include "cli/command.h"
#include "cli/habits.h"
#include "cmd/csvderive/derive.h"
#include "lib/base/memory.h"
#include "query/check/checks.h"

static struct derivation job;
static const char *keep_names, *group_names;
static bool ignore_case;
static struct list kept;

static const struct option_spec options[] = {
	{ 0, "keep", "LIST", "write only these input columns; --keep= for none",
	    ARG_COLUMNS, .text = &keep_names },
	{ 'g', "group", "LIST", "give each group its own history", ARG_COLUMNS,
	    .text = &group_names, .choices = group_suffixes },
	{ 'i', "ignore-case", NULL,
	    "join the groups whose names differ only in case", ARG_NONE,
	    .flag = &ignore_case },
	{ 0 },
};

static bool
take_operand(const char *operand)
{
	const char *const equals = strchr(operand, '=');

	if (job.program.formula_count > 0 && is_file_operand(operand, "="))
		return false;
	if (equals == NULL)
		refuse_early_file(operand, "the expressions");
	if (equals == NULL || equals == operand)
		die_usage(
		    "\"%s\" gives its column no name; write NAME=EXPRESSION, as in "
		    "'revenue=price*qty'",
		    SHOW_STRING(operand));
	struct text name = trim_spaces(text_between(operand, equals));

	if (text_starts(name, "{") && text_take_end(&name, "}"))
		text_take(&name, "{");
	program_add(&job.program, name, text_of(equals + 1));
	return true;
}

static const struct command command = {
	.name = "csvderive",
	.summary =
	    "Append computed columns to a CSV table, or replace columns of those names.",
	.example = "csvderive 'revenue=price*qty' sales.csv",
	.operands = "NAME=EXPRESSION... [FILE]...",
	.notes =
	    "An EXPRESSION has + - * / ^ < <= > >= = != ~ in and or not, 'text', {any name},\n"
	    "date+7d, and functions: if coalesce round concat part num date period ...\n"
	    "Across rows: prev(x,7d) diff returns ffill cumsum movmean(x,20) total ...\n"
	    "A date minus a date is in days, and returns() is a fraction.\n"
	    "A missing operand or a division by zero gives an empty cell.\n"
	    "weir-expr(7) describes them all.\n",
	.options = options,
	.shared_options = { time_options, timeline_options },
	.operand_kind = ARG_FORMULA,
	.take_operand = take_operand,
};

static bool
bind(void *context, struct header *header)
{
	(void)context;
	if (keep_names == NULL)
		header_use_all(header);
	return program_bind(&job.program, header) &&
	    (keep_names == NULL || *keep_names == '\0' ||
		list_bind(&kept, header, keep_names, NULL)) &&
	    groups_bind(&job.groups, header, group_names) &&
	    times_bind(&job.time, header);
}

/*
 * Returns the position for a formula's result. A name that the header or an
 * earlier formula has replaces that column. New names follow the input's
 * columns, and are numbered in `appended`.
 */
static size_t
position_of(struct header *header, struct keyset *appended, struct text name)
{
	struct buffer normal = { 0 };
	size_t column;

	if (header_has_name(header, name)) {
		if (!header_find(header, name, &column))
			die("%s", header->complaint);
		return column;
	}
	name = add_normal(&normal, name, SAME_NAME);
	column = header->count + keyset_add(appended, name, keyset_hash(name));
	buffer_free(&normal);
	return column;
}

/* What is written at a position: an input column, or one that follows those. */
struct output_position {
	bool computed;
	bool listed;    /* it is already in the projection */
	size_t formula; /* if computed, the last formula with this name */
};

static void
add_output(struct output_position *positions, size_t column, struct text name)
{
	struct output_position *const p = &positions[column];

	if (p->computed)
		projection_compute(&job.projection, p->formula, name,
		    is_late(&job.program, p->formula));
	else
		projection_copy(&job.projection, column, name);
	p->listed = true;
}

/* Marks the computed positions, and returns each formula's position. */
static size_t *
locate_formulas(struct header *header, struct output_position *positions)
{
	const struct program *const program = &job.program;
	size_t *const columns =
	    allocate(program->formula_count, sizeof(size_t));
	struct keyset appended = { 0 };

	for (size_t i = 0; i < program->formula_count; i++) {
		columns[i] =
		    position_of(header, &appended, program->formulas[i].name);
		positions[columns[i]] =
		    (struct output_position){ .computed = true, .formula = i };
	}
	keyset_free(&appended);
	return columns;
}

/* Plans the program, and lists the kept columns and then the new ones. */
static void
list_columns(struct header *header)
{
	struct program *const program = &job.program;
	const struct table *const table = &job.projection.table;
	struct output_position *const positions = allocate(
	    header->count + program->formula_count, sizeof(*positions));
	size_t *const columns = locate_formulas(header, positions);

	program_plan(program, table, writer_like(table, 2).mark);
	for (size_t i = 0; keep_names == NULL && i < header->count; i++)
		add_output(positions, i, header->names[i]);
	for (size_t i = 0; i < kept.count; i++)
		add_output(positions, kept.items[i].column, kept.items[i].name);
	for (size_t i = 0; i < program->formula_count; i++)
		if (!positions[columns[i]].listed)
			add_output(
			    positions, columns[i], program->formulas[i].name);
	free(columns);
	free(positions);
}

int
main(int argc, char **argv)
{
	const struct program *const program = &job.program;
	const struct words files = parse_command(&command, argc, argv);

	usage_if(program->formula_count == 0,
	    "give NAME=EXPRESSION, as in 'revenue=price*qty'");
	check_time_options();
	usage_if(timing->time == NULL &&
		(timing->sorted || timing->ties != TIES_UNSTATED),
	    "--sorted and --ties are about a time; name its column with -t");
	groups_init(&job.groups, ignore_case);
	time_order_init(&job.time, timing);
	if (timing->input_order)
		job.time.names = NULL;
	projection_open(&job.projection, files, bind, &job, false);
	list_columns(&job.projection.table.header);
	usage_if(program->needs_dates && job.time.names == NULL,
	    "looking back by a duration needs -t COLUMN, and no --input-order");
	job.time.as_dates = program->needs_dates;
	struct checks *const checks =
	    checks_for((struct check_subject){ .projection = &job.projection,
		.groups = &job.groups,
		.time = &job.time,
		.program = program,
		.uses_totals = program->last_phase > PHASE_MAP,
		.assumes_oldest_first = program->needs_order &&
		    timing->time == NULL && !timing->input_order });

	if (job.time.names != NULL || program->last_phase > PHASE_COMMIT)
		hold_rows(&job, checks);
	else
		stream_rows(&job, checks);
	/* A fatal doubt should come before the last saved rows are sent. */
	checks_finish(checks);
	projection_finish(&job.projection, STATUS_DONE);
}

/* csvagg: counts, sums and other figures for each group. */

#include "base/memory.h"
#include "cli/command.h"
#include "cmd/csvagg/aggregate.h"
#include "run/tool.h"
#include "summary/report.h"

static const char *const function_names[] = { "count", "sum", "mean", "min",
	"max", "sd", "psd", "median", "p90", "first", "last", "distinct",
	NULL };

size_t fixed_decimals = NONE;

static const struct option_spec options[] = {
	{ 'g', "group", "LIST",
	    "one row for each group; date:month cuts a date", ARG_COLUMNS,
	    .text = &reporting.groups, .choices = period_names },
	{ 'p', "precision", "N",
	    "digits after the point; by default, as needed", ARG_COUNT,
	    .count = &fixed_decimals, .most = MOST_DECIMALS },
	{ 0 },
};

static const struct command command = {
	.name = "csvagg",
	.summary =
	    "Count, sum and otherwise summarise the groups of a CSV table.",
	.example =
	    "csvagg -g area,date:month count,total=sum:opened_tickets data.csv",
	.operands = "AGGREGATES [FILE]...",
	.notes =
	    "AGGREGATES is a list of count and [NAME=]FUNCTION:COLUMN. The functions are\n"
	    "count, sum, mean, min, max, sd, psd, median, pNN, first, last and distinct.\n",
	.options = options,
	.operand_kind = ARG_AGGREGATES,
	.operand_choices = function_names,
};

struct scratch {
	struct grouping grouping;
	struct cells cells[]; /* by aggregate */
};

static struct parser words;
static struct groups groups;
static struct aggregate *aggregates;
static size_t aggregate_count, aggregate_capacity;
static bool
    plural; /* a range or a glob was given, so the output has a header */

/* Leaves `word` at what follows the byte, and returns what precedes it. */
static struct text
take_through(struct text *word, char byte)
{
	const char *const found = memchr(word->data, byte, word->len);
	const struct text before =
	    found != NULL ? text_between(word->data, found) : *word;

	*word = text_after(*word, before.len + (found != NULL));
	return before;
}

static bool
find_function(struct text name, struct aggregate *a)
{
	struct numeral numeral;

	for (a->function = functions; a->function->name != NULL; a->function++)
		if (text_is_word(name, a->function->name))
			return true;
	a->function = &quantile;
	a->percent = number_whole(50);
	if (text_is_word(name, quantile.name))
		return true;
	if (!text_take_word(&name, "p") ||
	    !numeral_parse_plain(name, &numeral) || !is_digit(name.data[0]) ||
	    numeral.scale < 0 || numeral.scale > 15)
		return false;
	a->percent = number_from_numeral(&numeral);
	return number_compare(a->percent, number_whole(100)) <= 0;
}

static void
add_aggregate(struct aggregate a)
{
	ENLARGE(aggregates, aggregate_capacity, aggregate_count + 1);
	aggregates[aggregate_count] = a;
	while (aggregates[a.reader].column != a.column ||
	    aggregates[a.reader].function->input != a.function->input)
		a.reader++;
	aggregates[aggregate_count++] = a;
}

/* Sets the function and any NAME, and leaves `word` at the column. */
static struct text
parse_aggregate(struct text *word, struct aggregate *a)
{
	const struct text whole = *word;
	struct text function = whole;

	*a = (struct aggregate){ .column = NONE };
	if (!find_function(take_through(&function, ':'), a) &&
	    text_has(*word, '='))
		a->name = take_through(word, '=');
	const bool has_column = text_has(*word, ':');

	function = take_through(word, ':');
	if (!has_column && text_is_word(function, "count"))
		a->function = &row_count;
	else if (!has_column || !find_function(function, a))
		die_usage(
		    "unknown aggregate \"%s\"; write count, or FUNCTION:COLUMN with count, sum, "
		    "mean, min, max, sd, psd, median, p0 to p100, first, last or distinct",
		    SHOW(whole));
	return function;
}

static bool
bind_aggregate(struct header *header, struct text word)
{
	static struct list columns;
	struct aggregate a;
	const struct text function = parse_aggregate(&word, &a), name = a.name;

	if (a.function == &row_count) {
		a.name = name.data != NULL ? name : text_of("count");
		add_aggregate(a);
		return true;
	}
	columns.count = 0;
	if (!list_add_word(&columns, header, word, NULL))
		return false;
	usage_if(name.data != NULL && columns.count > 1,
	    "NAME= names the aggregate of one column only");
	for (size_t i = 0; i < columns.count; i++) {
		struct buffer made = { 0 };

		buffer_add(&made, columns.items[i].name);
		buffer_add_byte(&made, '_');
		buffer_add(&made, function);
		a.name = name.data != NULL ? name : buffer_text(&made);
		a.column = columns.items[i].column;
		add_aggregate(a);
	}
	plural |= columns.plural;
	return true;
}

static bool
bind(struct header *header)
{
	aggregate_count = 0;
	for (size_t i = 0; i < words.row.count; i++)
		if (!bind_aggregate(header, row_cell(&words.row, i)))
			return false;
	return groups_bind(&groups, header, reporting.groups);
}

static bool
map(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;

	for (size_t i = 0; i < aggregate_count; i++)
		if (aggregates[i].reader == i &&
		    !read_cells(batch, aggregates[i].column,
			aggregates[i].function->input, &s->cells[i]))
			return false;
	return groups_map(&groups, batch, &s->grouping);
}

static void
make_states(struct aggregate *a)
{
	if (groups_count(&groups) > a->capacity)
		a->states = enlarge(a->states, &a->capacity,
		    groups_count(&groups), a->function->state_size);
}

static bool
commit(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;
	const uint32_t *const ids = groups_commit(&groups, batch, &s->grouping);

	for (struct aggregate *a = aggregates; a < aggregates + aggregate_count;
	     a++) {
		make_states(a);
		a->function->add(a, &s->cells[a->reader], ids, batch->count);
	}
	return true;
}

static _Noreturn void
report(void)
{
	const uint32_t *const order = groups_sorted(&groups);

	if (groups_count(&groups) == 0)
		die_no_figure("the table has no rows");
	report_group_headings(&groups);
	for (size_t i = 0; i < aggregate_count; i++) {
		make_states(&aggregates[i]);
		report_heading(aggregates[i].name);
	}
	report_start(
	    groups.columns.count == 0 && aggregate_count == 1 && !plural);
	for (size_t rank = 0; rank < groups_count(&groups); rank++) {
		const size_t soon = order[MIN(
		    rank + PREFETCH_AHEAD, groups_count(&groups) - 1)];
		bool filled = groups.columns.count > 0;

		groups_prefetch(&groups, order, rank);
		report_group(&groups, order[rank]);
		for (const struct aggregate *a = aggregates;
		     a < aggregates + aggregate_count; a++) {
			char *const states = a->states;

			__builtin_prefetch(
			    states + soon * a->function->state_size);
			filled |= a->function->report(
			    a, states + order[rank] * a->function->state_size);
		}
		if (!filled)
			die_no_figure("too few rows have a value");
		report_row();
	}
	report_finish();
}

int
main(int argc, char **argv)
{
	static struct tool tool = { .map = map,
		.commit = commit,
		.skips_empty_rows = true,
		.minds_totals = true };
	static struct table table;
	struct words files = parse_command(&command, argc, argv);

	if (!split_list(&words,
		take_first(&files, "the aggregates, as in count,sum:price")))
		die_usage(
		    "separate the aggregates by commas, and quote them as in CSV");
	/* A file's name in their place must not leave us waiting for stdin. */
	for (size_t i = 0; i < words.row.count; i++) {
		struct text word = row_cell(&words.row, i);

		parse_aggregate(&word, &(struct aggregate){ 0 });
	}
	output_may_be_bare(reporting.groups == NULL && words.row.count == 1);
	open_input(&table, files, bind);
	tool.scratch_size =
	    sizeof(struct scratch) + aggregate_count * sizeof(struct cells);
	run(&table, &tool);
	report();
}

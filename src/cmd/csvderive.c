/* csvderive: appends computed columns. */

#include <stdlib.h>

#include "base/memory.h"
#include "cli/command.h"
#include "match/expression.h"
#include "run/rows.h"
#include "value/format.h"

static struct expression *expressions;
static size_t expression_count, expression_capacity;

static bool
take_operand(const char *operand)
{
	const char *const equals = strchr(operand, '=');

	if (expression_count > 0 && is_file_operand(operand, "="))
		return false;
	if (equals == NULL || equals == operand)
		die_usage(
		    "\"%s\" gives its column no name; write NAME=EXPRESSION, as in "
		    "'revenue=price*qty'",
		    SHOW_STRING(operand));
	ENLARGE(expressions, expression_capacity, expression_count + 1);
	struct expression *const e = &expressions[expression_count++];

	e->name = trim_spaces(text_between(operand, equals));
	e->source = text_of(equals + 1);
	if (text_starts(e->name, "{") && text_take_end(&e->name, "}"))
		text_take(&e->name, "{");
	return true;
}

static const struct command command = {
	.name = "csvderive",
	.summary =
	    "Append computed columns to a CSV table, or replace columns of those names.",
	.example = "csvderive 'revenue=price*qty' sales.csv",
	.operands = "NAME=EXPRESSION... [FILE]...",
	.notes =
	    "An EXPRESSION has + - * / ( ), abs, min, max, round(x,n), sqrt and log.\n"
	    "{Adj Close} names any column. A date minus a date is days. A missing operand\n"
	    "or a division by zero gives an empty cell.\n",
	.operand_kind = ARG_EXPRESSION,
	.take_operand = take_operand,
};

struct scratch {
	const struct number ***vectors; /* by expression, then by step */
	struct operand stack[];
};

static size_t input_width, width;
static size_t *sources; /* for each output column, its expression or NONE */
static size_t *copied, copied_count;
static struct writer writer;

static bool
bind(struct header *header)
{
	for (size_t i = 0; i < expression_count; i++)
		if (!expression_bind(expressions, i + 1, header))
			return false;
	header_use_all(header);
	return true;
}

static void
write_results(struct batch *batch, size_t row, const struct operand *results)
{
	struct buffer *const out = &batch->out;
	size_t column = 0;

	if (copied_count == input_width) {
		write_all_cells(out, &writer, batch, row);
		column = input_width;
	}
	for (; column < width; column++) {
		const size_t start = out->len;

		if (sources[column] == NONE) {
			write_cells(out, &writer, batch, row, &column, 1);
			continue;
		}
		if (results[sources[column]].type == TYPE_NUMBER)
			format_amount(
			    out, &results[sources[column]].amount, writer.mark);
		end_value(out, &writer, start);
	}
	end_row(out);
}

/* The results lie at the foot of the stack, each where its evaluation left it.
 */
static bool
map(struct batch *batch, void *scratch)
{
	struct scratch *const s = scratch;

	if (s->vectors == NULL) {
		s->vectors = allocate(expression_count, sizeof(*s->vectors));
		for (size_t e = 0; e < expression_count; e++)
			s->vectors[e] = allocate(
			    expressions[e].count, sizeof(struct number *));
	}
	for (size_t e = 0; e < expression_count; e++)
		if (!expression_read(&expressions[e], batch, s->vectors[e]))
			return false;
	for (size_t i = 0; i < batch->count; i++) {
		for (size_t e = 0; e < expression_count; e++)
			if (!expression_evaluate(&expressions[e], batch, i,
				s->vectors[e], s->stack, s->stack + e))
				return false;
		write_results(batch, batch->live[i], s->stack);
	}
	return check_marks(
	    &writer, batch, copied, copied_count, TROUBLE_WARNING);
}

/* A name that the header or an earlier expression has takes that one's place.
 */
static size_t
place_for(struct header *header, struct keyset *appended, struct text name)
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

static void
start(struct table *table)
{
	const size_t most = table->header.count + expression_count;
	struct text *const names = allocate(most, sizeof(*names));
	struct keyset appended = { 0 };

	sources = allocate(most, sizeof(*sources));
	copied = allocate(most, sizeof(*copied));
	input_width = table->header.count;
	for (width = 0; width < input_width; width++) {
		names[width] = table->header.names[width];
		sources[width] = NONE;
	}
	for (size_t e = 0; e < expression_count; e++) {
		const size_t column =
		    place_for(&table->header, &appended, expressions[e].name);

		if (column == width)
			names[width++] = expressions[e].name;
		sources[column] = e;
	}
	for (size_t column = 0; column < input_width; column++)
		if (sources[column] == NONE)
			copied[copied_count++] = column;
	writer = writer_like(table, width);
	write_header(&writer, names, width);
	keyset_free(&appended);
	free(names);
}

int
main(int argc, char **argv)
{
	static struct tool tool = { .map = map, .copies_cells = true };
	static struct table table;
	const struct words files = parse_command(&command, argc, argv);

	if (expression_count == 0)
		die_usage("give NAME=EXPRESSION, as in 'revenue=price*qty'");
	open_input(&table, files, bind);
	start(&table);
	for (size_t e = 0; e < expression_count; e++)
		tool.scratch_size = MAX(tool.scratch_size,
		    sizeof(struct scratch) +
			(e + expressions[e].height) * sizeof(struct operand));
	run(&table, &tool);
	finish(STATUS_DONE);
}

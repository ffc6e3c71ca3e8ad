/*
 * Formulas, such as sum(qty*price)/sum(qty). The expression inside a call is a
 * program that runs on the rows. The arithmetic outside the calls is another
 * program, whose rows are the groups and whose inputs are the calls' results.
 */

#include <stdlib.h>

#include "cmd/csvagg/csvagg.h"
#include "lib/base/memory.h"
#include "lib/date/date_parse.h"
#include "lib/number/format.h"
#include "query/expr/convert.h"
#include "query/expr/frame.h"

#define GROUPS_AT_ONCE 1024

static const char *names[MAX_FUNCTIONS];
static size_t first_call; /* of the formula that is being bound */

/* With several arguments, min and max are the functions of one row. */
static bool
find_call(struct text name, size_t count, struct aggregate_call *call)
{
	return find_aggregate(name, call) &&
	    (count == 1 ||
		call->function->inputs[0][0] != PARAMETER(QUANTITIES));
}

static bool
refuse_inner_call(struct header *header, struct text name,
    const struct text *arguments, size_t count, size_t *input)
{
	struct aggregate_call call = { 0 };

	(void)header, (void)arguments;
	*input = NONE;
	if (find_call(name, count, &call))
		die_usage(
		    "%s() is inside another aggregate; pipe one csvagg into another, or use total() in csvderive",
		    SHOW(name));
	return false;
}

/* A name that is no expression, such as Adj Close, needs no braces here. */
static bool
bind_argument(struct header *header, const struct metric *function,
    struct text source, struct call_argument *argument)
{
	static const struct aggregate_calls inner = { names,
		refuse_inner_call };
	const struct kernel *const input = function->inputs[0][0];
	struct program *const program = allocate(1, sizeof(*program));

	*program = (struct program){
		.tentative = true, .one_row = true, .aggregates = &inner
	};
	if (input != PARAMETER(TEXTS) && input != PARAMETER(SPELLINGS))
		program->conversion =
		    input == PARAMETER(QUANTITIES) ? AS_QUANTITY : AS_NUMBER;
	program_add(program, source, source);
	*argument = (struct call_argument){ NONE };
	if (!program_bind(program, header))
		return header_has_name(header, source) &&
		    header_find(header, source, &argument->column);
	if (program->nodes[0].kind == NODE_COLUMN &&
	    (program->count == 1 ||
		(program->conversion != NULL &&
		    program->nodes[1].function ==
			find_function(text_of(program->conversion)))))
		argument->column = program->nodes[0].column;
	else
		argument->program = program;
	return true;
}

static bool
bind_call(struct header *header, struct text name, const struct text *arguments,
    size_t count, size_t *input)
{
	struct aggregate_call call = { .argument.column = NONE,
		.hidden = true };
	struct text first = arguments[0];

	if (!find_call(name, count, &call))
		return false;
	const bool counts = text_is_word(name, row_count.name);
	const bool pairs = call.function->traits & TAKES_PAIRS;

	if (count != 1U + pairs || (first.len == 0 && !counts))
		die_usage("%s() takes %s", SHOW(name),
		    pairs ? "two arguments" : "one argument");
	if (counts && !header_has_name(header, first) &&
	    text_take_word(&first, "distinct "))
		find_aggregate(text_of("distinct"), &call);
	*input = NONE;
	if (counts && (first.len == 0 || text_is(first, "*")))
		call.function = &row_count;
	else if (!bind_argument(header, call.function, first, &call.argument) ||
	    (pairs &&
		!bind_argument(
		    header, call.function, arguments[1], &call.partner)))
		return true;
	*input = calls.count - first_call;
	calls_add(header, call);
	return true;
}

bool
formula_bind(struct header *header, struct text name, struct text source)
{
	static const struct aggregate_calls outer = { names, bind_call };
	struct program *const program = allocate(1, sizeof(*program));
	struct aggregate_call whole = { .formula = program };

	list_metrics(functions, names);
	first_call = calls.count;
	*program = (struct program){
		.one_row = true, .over_groups = true, .aggregates = &outer
	};
	program_add(program, name.data != NULL ? name : source, source);
	if (!program_bind(program, header))
		return false;
	if (calls.count == first_call)
		program_refuse(
		    program, 0, "there is no aggregate such as sum()");

	/* A lone call needs no arithmetic, so sum(qty) is just sum:qty. */
	if (program->count == 1)
		whole = calls.items[--calls.count];
	whole.hidden = false;
	whole.name = name;
	if (name.data == NULL &&
	    (whole.formula != NULL || whole.argument.program != NULL ||
		whole.partner.program != NULL))
		whole.name = source;
	calls_add(header, whole);
	return true;
}

/* first and last keep a number or a date as its plain spelling. */
static struct value
as_operand(struct value result)
{
	struct numeral numeral;
	struct date date;
	bool order_matters;

	if (result.type == TYPE_RATIONAL)
		return value_of_real(
		    finite_or_die(rational_to_double(result.rational)));
	if (result.type != TYPE_TEXT || is_code(result.text))
		return result;
	if (numeral_parse_plain(result.text, &numeral))
		return is_long_integer(&numeral) ?
		    result :
		    value_of_number(number_from_numeral(&numeral));
	return date_parse(result.text, false, &date, &order_matters) &&
		!order_matters ?
	    value_of_date(date) :
	    result;
}

/* Includes the spare group, which stands for a group that has no rows. */
static const struct value *
compute(const struct summary *s, const struct aggregate_call *first,
    const struct aggregate_call *formula, bool rounded)
{
	const size_t groups = groups_count(&s->groups) + 1;
	struct value *const results = allocate(groups, sizeof(*results));
	struct value *const inputs =
	    allocate((size_t)(formula - first) * MIN(groups, GROUPS_AT_ONCE),
		sizeof(*inputs));
	struct frame *const frame = allocate(1, sizeof(*frame));
	struct rational room;

	frame->inputs = inputs;
	for (uint32_t start = 0; start < groups; start += GROUPS_AT_ONCE) {
		const size_t count = MIN(groups - start, GROUPS_AT_ONCE);
		struct value *next = inputs;

		for (const struct aggregate_call *a = first; a < formula; a++)
			for (uint32_t i = 0; i < count; i++)
				*next++ = as_operand(summary_column_result(
				    s, &a->column, start + i, &room));
		frame_start(frame, formula->formula, count);
		if (frame_evaluate(frame, PHASE_MAP) < count)
			die("%s", frame->failure.why);
		for (size_t i = 0; i < count; i++) {
			struct value *const result = &results[start + i];

			*result = vector_get(
			    frame_vector(frame, result_node(frame->program, 0)),
			    i);
			if (result->type == TYPE_TEXT)
				result->text = text_copy(result->text);
			else if (result->type == TYPE_NUMBER && rounded)
				result->number =
				    round_as_printed(result->number);
		}
	}
	free(inputs);
	return results;
}

void
formulas_compute(struct summary *s, bool rounded)
{
	const struct aggregate_call *first = calls.items;
	struct summary_column *output = s->outputs;

	for (const struct aggregate_call *a = calls.items;
	     a < calls.items + calls.count; a++) {
		if (a->formula != NULL)
			output->results = compute(s, first, a, rounded);
		if (!a->hidden) {
			first = a + 1;
			output++;
		}
	}
}

/* Argument conversion, failures and states for the functions' code. */

#include <stdarg.h>
#include <stdio.h>

#include "lib/base/memory.h"
#include "query/expr/call.h"
#include "query/expr/convert.h"

struct value
call_report(struct call *call, bool skippable, const char *format, ...)
{
	const struct program *const program = call->frame->program;
	struct failure *const failure = &call->frame->failure;
	va_list args;

	if (call->row >= failure->row)
		return NO_VALUE;
	const size_t len = (size_t)snprintf(failure->why, sizeof(failure->why),
	    "%s ", SHOW(program->formulas[call->node->formula].name));

	va_start(args, format);
	vsnprintf(failure->why + len, sizeof(failure->why) - len, format, args);
	va_end(args);
	failure->row = call->row;
	failure->column = call->node->column;
	failure->skippable = skippable;
	return NO_VALUE;
}

void
call_overflow(struct call *call, size_t row)
{
	call->row = row;
	call_fail(call, "passes 1e308; correct the row");
	vector_put_missing(call->out, row);
}

struct text
call_spell(struct call *call, const struct value *value)
{
	return spell_value(
	    &call->frame->text, value, call->frame->program->mark);
}

static struct value
as_number(struct call *call, struct text text, enum parameter_type parameter)
{
	struct wide_decimal number;

	if (parameter != PARAMETER_NUMERAL && !is_usual_numeral(text))
		return call_fail(call,
		    "has the text \"%s\" where a number is needed; convert it with num() or date(), or correct the row",
		    SHOW(text));
	switch (number_of_text(call->frame->program->table, text, &number)) {
	case CONVERTED:
		return value_of_wide(number);
	case AMBIGUOUS:
		return call_refuse(call,
		    "has \"%s\", which can be read in two ways; give --decimal=point or --decimal=comma",
		    SHOW(text));
	default:
		return call_fail(call,
		    "has \"%s\", which is not a number; give --na=WORD, or correct the row",
		    SHOW(text));
	}
}

static struct value
as_date(struct call *call, struct text text)
{
	struct date date;

	switch (date_of_text(call->frame->program->table, text, &date)) {
	case CONVERTED:
		return value_of_date(date);
	case AMBIGUOUS:
		return call_refuse(call,
		    "has \"%s\", which can be read in two ways; give --date-order=dmy or --date-order=mdy",
		    SHOW(text));
	default:
		return call_fail(call,
		    "has \"%s\" where a date is needed; give its spelling with --date-format, or correct the row",
		    SHOW(text));
	}
}

struct value
call_convert(
    struct call *call, const struct value *value, enum parameter_type parameter)
{
	struct frame *const frame = call->frame;

	if (parameter == PARAMETER_TEXT)
		return value_of_text(
		    arena_keep(&frame->arena, call_spell(call, value)));
	if (value->type == TYPE_DATE)
		return call_refuse(call,
		    "has the date %s where a number is needed; subtract another date to get days",
		    SHOW(call_spell(call, value)));
	if (value->type == TYPE_NUMBER)
		return as_date(call, spell_value(&frame->text, value, '.'));
	if (is_missing(value->text, &frame->program->table->options->missing))
		return NO_VALUE;
	return parameter == PARAMETER_DATE ?
	    as_date(call, value->text) :
	    as_number(call, value->text, parameter);
}

INLINE bool
suits(enum type type, enum parameter_type parameter)
{
	if (parameter == PARAMETER_TEXT || parameter == PARAMETER_DATE)
		return type ==
		    (parameter == PARAMETER_TEXT ? TYPE_TEXT : TYPE_DATE);
	return type == TYPE_NUMBER || parameter == PARAMETER_ANY ||
	    (type == TYPE_DATE && parameter == PARAMETER_QUANTITY);
}

bool
call_argument(
    struct call *call, size_t row, size_t argument, struct value *value)
{
	const enum parameter_type parameter =
	    call->node->function->parameters[argument];

	call->row = row;
	vector_load(call->arguments[argument], row, value);
	if (value->type != TYPE_NONE && !suits(value->type, parameter))
		*value = call_convert(call, value, parameter);
	return value->type != TYPE_NONE;
}

void
call_each(struct call *call, size_t row)
{
	struct value values[MAX_ARGUMENTS];

	call->row = row;
	vector_put_missing(call->out, row);
	for (size_t i = 0; i < call->argument_count; i++)
		if (call->arguments[i]->numbers[row].kind == NUMBER_MISSING)
			return;
	for (size_t i = 0; i < call->argument_count; i++)
		if (!call_argument(call, row, i, &values[i]))
			return;
	const struct value result = call->node->function->each(call, values);

	if (result.type == TYPE_NUMBER)
		call_put_wide(call, row, result.number);
	else if (result.type != TYPE_NONE)
		vector_box(call->out, row, &result);
}

bool
is_absent(const struct frame *frame, const struct vector *vector, size_t row)
{
	const unsigned kind = vector->numbers[row].kind;

	return kind == NUMBER_MISSING ||
	    (kind == NUMBER_BOXED && vector->values[row].type == TYPE_TEXT &&
		is_missing(vector->values[row].text,
		    &frame->program->table->options->missing));
}

bool
call_whole(struct call *call, struct wide_decimal number, int64_t min,
    int64_t max, const char *what, int64_t *whole)
{
	if (whole_within(number, min, max, whole))
		return true;
	const struct value value = value_of_wide(number);

	call_fail(call, "has %s for %s; correct the row",
	    SHOW(call_spell(call, &value)), what);
	return false;
}

void *
call_states(const struct call *call, const struct node *node, size_t size)
{
	const struct program *const program = call->frame->program;
	struct history *const history =
	    &program->histories[node - program->nodes];

	assert(node->phase > PHASE_MAP);
	if (history->capacity < call->frame->group_count)
		history->states = enlarge(history->states, &history->capacity,
		    call->frame->group_count, size);
	return history->states;
}

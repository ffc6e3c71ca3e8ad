/* The checks on arguments that can be made before any row is read. */

#include "lib/base/memory.h"
#include "query/expr/compare.h"
#include "query/expr/convert.h"
#include "query/expr/frame.h"
#include "query/expr/pattern.h"
#include "query/expr/syntax.h"

/* Turns a text constant into a date, or returns false if it spells none. */
static bool
read_date_literal(const struct program *p, struct node *node)
{
	const struct text text = node->constant.text;
	struct date date;
	const enum conversion_result outcome =
	    date_of_text(p->table, text, &date);

	if (outcome == AMBIGUOUS)
		program_refuse(p, node->formula,
		    "\"%s\" can be read day first or month first; write it as YYYY-MM-DD",
		    SHOW(text));
	if (outcome == CONVERTED)
		node->constant = value_of_date(date);
	node->type = node->constant.type;
	return outcome == CONVERTED;
}

void
check_node(const struct program *p, struct node *node)
{
	const enum parameter_type parameter = node->parameter;

	if (node->kind == NODE_DURATION && parameter != PARAMETER_DURATION &&
	    parameter != PARAMETER_WINDOW)
		program_refuse(p, node->formula,
		    "a duration can only be added to a date, taken from one, or be a window; a difference of dates is in days, so multiply by 24 for hours");
	if (node->type == TYPE_TEXT && wants_number(parameter) &&
	    parameter != PARAMETER_NUMERAL)
		program_refuse(p, node->formula,
		    "text stands where a number is needed; convert it with num() or date(), or join texts with concat()");
	if (parameter == PARAMETER_DATE && node->constant.type == TYPE_TEXT &&
	    !is_missing(node->constant.text, &p->table->options->missing) &&
	    !read_date_literal(p, node))
		program_refuse(p, node->formula,
		    "\"%s\" is not a date; write it as YYYY-MM-DD",
		    SHOW(node->constant.text));
}

static _Noreturn void
refuse_setting(const struct program *p, const struct node *setting)
{
	static const char *const forms[] = {
		[PARAMETER_WINDOW] =
		    "1 to 10000000 rows, or a duration such as 30d",
		[PARAMETER_DURATION] = "a duration such as 30d",
		[PARAMETER_FRACTION] =
		    "a number above 0 and up to 1, such as 2/21",
		[PARAMETER_PERIOD] =
		    ("a period in double quotes: " PERIOD_FORM),
	};
	const struct function *const f = p->nodes[setting->parent].function;

	static_assert(MAX_WINDOW == 10000000, "the messages name the limit");
	if (setting->parameter == PARAMETER_PATTERN)
		program_refuse(p, setting->formula,
		    "%s must be followed by a regular expression in quotes",
		    f->name);
	program_refuse(p, setting->formula,
	    "the last argument of %s(%s) is the same for every row, and must be %s",
	    f->name, f->signature, forms[setting->parameter]);
}

void
check_constancy(const struct program *p, const struct node *node)
{
	if (node->kind != NODE_COLUMN && node->kind != NODE_ALIAS &&
	    node->kind != NODE_INPUT && node->phase == PHASE_MAP)
		return;
	while (!is_setting(node->parameter))
		node = &p->nodes[node->parent];
	refuse_setting(p, node);
}

void
read_literals(struct program *p, const struct node *comparison)
{
	for (size_t k = 0; k < 2; k++) {
		struct node *const node = &p->nodes[comparison->arguments[k]];
		struct node *const other = &p->nodes[comparison->arguments[!k]];
		struct wide_decimal number;

		/*
		 * As in a condition, only an order needs every cell to be a
		 * date.
		 */
		if (node->whole_day) {
			other->parameter = PARAMETER_DATE;
			other->tolerant |=
			    !is_order(comparison->function->variant);
		}
		if (node->constant.type != TYPE_TEXT)
			continue;
		if (is_usual_numeral(node->constant.text) &&
		    number_of_text(p->table, node->constant.text, &number) ==
			CONVERTED) {
			if (number.inexact &&
			    !text_has_any(node->constant.text, ".,"))
				node->digits = node->constant;
			node->constant = value_of_wide(number);
			node->type = TYPE_NUMBER;
		} else if (!read_date_literal(p, node))
			other->parameter = PARAMETER_TEXT;
	}
}

static bool
take_setting(struct program *p, enum parameter_type parameter,
    const struct value *value, struct setting *setting)
{
	int64_t rows;

	if (parameter == PARAMETER_PATTERN) {
		if (value->type != TYPE_TEXT)
			return false;
		struct text pattern = value->text;

		setting->regex = pattern_compile(&pattern, p->ignore_case);
		setting->beyond_ascii = !text_is_ascii(pattern);
		p->pattern_count++;
		return true;
	}
	if (parameter == PARAMETER_PERIOD)
		return value->type == TYPE_TEXT &&
		    period_parse(value->text, &setting->period);
	if (value->type != TYPE_NUMBER || parameter == PARAMETER_DURATION)
		return false;
	if (parameter == PARAMETER_FRACTION) {
		setting->fraction = wide_to_double(value->number);
		return setting->fraction > 0 && setting->fraction <= 1;
	}
	if (!whole_within(value->number, 1, MAX_WINDOW, &rows))
		return false;
	setting->rows = (size_t)rows;
	return true;
}

void
find_settings(struct program *p)
{
	struct frame *const frame = p->setup = allocate(1, sizeof(*frame));

	frame_start(frame, p, 1);
	if (frame_evaluate(frame, PHASE_SETUP) == 0)
		die_usage("%s", frame->failure.why);
	for (size_t i = 0; i < p->count; i++) {
		const struct node *const node = &p->nodes[i];

		if (!is_setting(node->parameter))
			continue;
		struct setting *const setting = &p->nodes[node->parent].setting;
		const bool looks_back =
		    p->nodes[node->parent].function->reach != REACH_ROW;

		if (node->kind == NODE_DURATION) {
			*setting = node->setting;
			p->needs_dates |= looks_back;
			if (looks_back && setting->duration.count <= 0)
				refuse_setting(p, node);
			continue;
		}
		const struct value value =
		    vector_get(frame_vector(frame, node), 0);

		if (!take_setting(p, node->parameter, &value, setting))
			refuse_setting(p, node);
	}
}

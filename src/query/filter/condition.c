/* Parses a condition, chooses its kind of test, and dispatches to that kind. */

#include "csv/column/convention.h"
#include "csv/dialect/detect.h"
#include "lib/date/clock.h"
#include "query/filter/kinds.h"

static bool
apply_columns(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch, unsigned char *restrict keep)
{
	const struct comparer comparer = { batch->table, batch,
		&scratch->normal, normal_form_of(c), .as_text = c->literal,
		.literal = c->literal, .ordered = c->ordered,
		.missing_is_text = !c->ordered };

	for (size_t i = 0; i < batch->count; i++) {
		const enum comparison outcome =
		    compare_sides(&comparer, batch->selected[i],
			(struct compared_side){ .column = c->column },
			(struct compared_side){ .column = c->other });

		if (outcome == COMPARED_CELL_ERROR)
			return false;
		keep[i] = c->wanted >> outcome & 1;
	}
	return true;
}

size_t
column_length(struct text text, struct header *header)
{
	for (size_t len = 1; len < text.len; len++)
		if (operator_at(text_after(text, len)) != NULL &&
		    (header == NULL ||
			header_knows(header, text_head(text, len))))
			return len;
	return NONE;
}

bool
condition_bind(struct condition *c, struct header *header)
{
	const struct text source = text_of(c->source);
	size_t len = column_length(source, header);

	if (len == NONE && (len = column_length(source, NULL)) == NONE)
		die_usage(
		    "\"%s\" is no condition; write a column, an operator and "
		    "a value, as in 'price>=10'",
		    SHOW(source));
	const struct condition_operator *const op =
	    operator_at(text_after(source, len));

	c->value = trim_spaces(text_after(source, len + strlen(op->sign)));
	c->wanted = op->wanted;
	c->ordered = op->family == OPERATOR_ORDER;
	c->literal = op->family == OPERATOR_LITERAL;
	if (c->test == TEST_MEMBER &&
	    (c->ordered || op->family == OPERATOR_PATTERN))
		die_usage("--in takes COLUMN=FILE, or COLUMN!=FILE");
	if (c->test == TEST_COLUMN && op->family == OPERATOR_PATTERN)
		die_usage("--compare takes no regular expression");
	if (c->test < TEST_MEMBER)
		c->test =
		    op->family == OPERATOR_PATTERN ? TEST_PATTERN : TEST_TEXT;
	return header_find(header, text_head(source, len), &c->column) &&
	    (c->test != TEST_COLUMN ||
		header_find(header, c->value, &c->other));
}

/*
 * 'a=1 and b>x' is not split, since b>x is no test. As one condition it would
 * look for the text "1 and b>x", and find nothing.
 */
static void
refuse_conjunction(const struct condition *c, struct header *header)
{
	static const char *const words[] = { " and ", " && ", " or ", " || " };

	for (size_t at = 0; at < c->value.len; at++)
		for (size_t i = 0; i < LENGTH(words); i++) {
			struct text rest = text_after(c->value, at);

			if (text_take_word(&rest, words[i]) &&
			    column_length(rest, header) != NONE)
				die_usage(
				    "not every part is a test; to see why, give each as its own argument: %s'%s' '%s' "
				    "(or use === if it is all one text)",
				    i < 2 ? "" : "--any ",
				    SHOW(text_between(
					c->source, c->value.data + at)),
				    SHOW(rest));
		}
}

static bool
take_quotes(struct text *value)
{
	if (value->len < 2 || value->data[0] != '"' ||
	    value->data[value->len - 1] != '"')
		return false;
	*value = (struct text){ value->data + 1, value->len - 2 };
	return true;
}

bool
condition_has_literal(const struct condition *c, struct header *header)
{
	struct condition trial = *c;

	return !c->ordered || take_quotes(&trial.value) ||
	    compile_number(&trial) || compile_relative_date(&trial, header) ||
	    compile_date(&trial);
}

static _Noreturn void
refuse_ordering(const struct condition *c)
{
	const char *advice = "to order text, put it in double quotes";

	if (cell_convention(TYPE_NUMBER, c->value) != CONVENTION_NONE)
		advice = "write it as in 1234.5";
	die_usage("in %s, \"%s\" is not a plain number, a date or a column; %s",
	    SHOW_STRING(c->source), SHOW(c->value), advice);
}

/*
 * Returns advice for a likely typo, as in a=>65 or a=1,000, or NULL. Neither is
 * an error, since ">65" and "1,000" may well be a cell's text.
 */
static const char *
hint_for(struct text value)
{
	if (text_take(&value, ">") || text_take(&value, "<"))
		return count_values(&value, 1) > 0 ?
		    "write >= or <= to compare" :
		    NULL;
	return !is_code(value) && is_usual_numeral(value) ?
	    "write a number as in 1234.5" :
	    NULL;
}

static void
guess_type(struct condition *c, struct table *table)
{
	const bool numeric = compile_number(c);

	c->dated = (c->ordered && compile_relative_date(c, &table->header)) ||
	    compile_date(c);
	if (c->dated && (!numeric || has_numbers_for_dates(c, table)))
		c->test = TEST_DATE;
	else if (numeric)
		c->test = TEST_NUMBER;
	else if (c->ordered)
		refuse_ordering(c);
	else if (c->value.len == 0)
		c->test = TEST_MISSING;
	else {
		struct date date;

		c->hint = hint_for(c->value);
		c->written = c->value;
		c->clock_word = relative_date_parse(c->value, &date);
	}
}

static void
compile_value(struct condition *c, struct table *table)
{
	struct text inner = c->value;
	const bool quoted = !c->literal && take_quotes(&inner);

	if (!c->literal && (!quoted || text_has(inner, '"')))
		refuse_conjunction(c, &table->header);
	c->value = inner;
	if (c->test == TEST_TEXT && !c->literal && !quoted)
		guess_type(c, table);
	if (c->test == TEST_PATTERN)
		compile_pattern(c);
	else if (c->test == TEST_TEXT)
		compile_text(c);
}

void
condition_compile(
    struct condition *c, struct table *table, bool ignore_case, bool negated)
{
	c->ignore_case = ignore_case;
	c->negated = negated;
	if (negated)
		c->wanted ^= IS_EQUAL | IS_NOT_EQUAL;
	if (c->test == TEST_MEMBER)
		compile_members(c, table->options);
	else if (c->test == TEST_EXPRESSION)
		compile_expression(c, table);
	else if (c->test != TEST_COLUMN)
		compile_value(c, table);
	if (c->beyond_ascii && table->header.not_utf8)
		die("%s: the header is not UTF-8, so %s cannot be matched; name the "
		    "encoding with --encoding",
		    table->source.name.text, SHOW_STRING(c->source));
}

bool
condition_absorb(struct condition *c, const struct condition *next)
{
	if (c->column != next->column || c->test >= TEST_EXPRESSION)
		return false;
	if (next->test == TEST_DATE)
		return c->test == TEST_DATE && absorb_date(c, next);
	return next->test == TEST_TEXT && absorb_text(c, next);
}

bool
condition_infer(const struct condition *c, struct batch *batch)
{
	if (c->test == TEST_EXPRESSION)
		return infer_for_expression(c, batch);
	if (c->test == TEST_COLUMN && !c->literal)
		return infer_from_rows(batch, c->column, TYPE_NUMBER) &&
		    infer_from_rows(batch, c->other, TYPE_NUMBER) &&
		    infer_from_rows(batch, c->column, TYPE_DATE) &&
		    infer_from_rows(batch, c->other, TYPE_DATE);
	if (c->test == TEST_NUMBER &&
	    !infer_from_rows(batch, c->column, TYPE_NUMBER))
		return false;
	return !c->dated || (c->test == TEST_NUMBER && c->is_year) ||
	    infer_from_rows(batch, c->column, TYPE_DATE);
}

bool
condition_apply(const struct condition *c, struct batch *batch,
    struct condition_scratch *scratch)
{
	unsigned char *const keep = batch_array(batch, 1);
	bool applied;

	if (c->test == TEST_NUMBER)
		applied = apply_number(c, batch, scratch, keep);
	else if (c->test == TEST_DATE)
		applied = apply_date(c, batch, keep);
	else if (c->test == TEST_COLUMN)
		applied = apply_columns(c, batch, scratch, keep);
	else if (c->test == TEST_EXPRESSION)
		applied = apply_expression(c, batch, scratch, keep);
	else
		applied = apply_text(c, batch, scratch, keep);
	if (applied)
		batch_keep(batch, keep);
	return applied;
}

/*
 * Reads each operand in the first way that fits: as tests joined by `and` and
 * `or`, as one condition, or as an expression.
 *
 * A condition's value needs no quotes, so only the header can tell where it
 * ends. It ends at an `and` or an `or` that another test follows. Thus
 * 'dish=Fish and Chips and qty>2' is two tests.
 */

#include "lib/base/memory.h"
#include "query/filter/filter.h"

/* Looking further for a column's name would make the splitting quadratic. */
#define MAX_JOINED_NAME 256

struct splitter {
	struct header *header;
	struct text rest;
	size_t depth; /* how many parentheses are open */
};

static size_t
word_length(struct text text, const char *word, const char *sign)
{
	struct text rest = text;

	if (text_take(&rest, sign) ||
	    (text_take(&rest, " ") && text_take_word(&rest, word) &&
		(text_starts(rest, " ") || text_starts(rest, "("))))
		return text.len - rest.len;
	return 0;
}

size_t
joiner_length(struct text text)
{
	return word_length(text, "and", "&&") + word_length(text, "or", "||");
}

static struct text
skip_spaces(struct text text)
{
	while (text_take(&text, " "))
		continue;
	return text;
}

static bool
take_joiner(struct splitter *s, bool any)
{
	struct text rest = skip_spaces(s->rest);

	if (!(text_take(&rest, any ? "||" : "&&") ||
		(text_take_word(&rest, any ? "or" : "and") &&
		    (text_starts(rest, " ") || text_starts(rest, "(")))))
		return false;
	s->rest = rest;
	return true;
}

static size_t
joined_column_length(struct text text, struct header *header)
{
	return column_length(
	    text_head(text, MIN(text.len, MAX_JOINED_NAME)), header);
}

static bool
starts_test(struct text text, struct header *header)
{
	for (size_t depth = 0; depth <= MAX_NESTING; depth++) {
		text = skip_spaces(text);
		if (joined_column_length(text, header) != NONE ||
		    comparison_length(text, header) > 0)
			return true;
		if (!text_take(&text, "("))
			break;
	}
	return false;
}

/* Returns the length of the condition that starts s->rest, or 0. */
static size_t
condition_length(const struct splitter *s)
{
	const size_t column = joined_column_length(s->rest, s->header);

	if (column == NONE)
		return 0;
	const struct condition_operator *const op =
	    operator_at(text_after(s->rest, column));
	struct text rest =
	    skip_spaces(text_after(s->rest, column + strlen(op->sign)));
	const char *const quote = text_starts(rest, "\"") ?
	    memchr(rest.data + 1, '"', rest.len - 1) :
	    NULL;

	if (op->family == OPERATOR_LITERAL)
		return s->rest.len;
	rest = text_after(s->rest,
	    quote != NULL ? (size_t)(quote - s->rest.data) :
			    column + strlen(op->sign));
	for (size_t open = 0; rest.len > 0; rest = text_after(rest, 1)) {
		const size_t joiner = joiner_length(rest);

		if (joiner > 0 &&
		    starts_test(text_after(rest, joiner), s->header))
			break;
		if (rest.data[0] == ')' && s->depth > 0 && open-- == 0)
			break;
		open += rest.data[0] == '(';
	}
	return s->rest.len - rest.len;
}

static bool
bind_expression(struct condition *c, struct header *header)
{
	const char *const source = c->source;

	*c = (struct condition){ source, TEST_EXPRESSION, .column = NONE,
		.program = allocate(1, sizeof(struct program)) };
	*c->program = (struct program){
		.tentative = true, .one_row = true, .conversion = AS_NUMBER
	};
	program_add(c->program, text_of(source), text_of(source));
	return program_bind(c->program, header);
}

static bool split_tests(struct splitter *, struct condition *, bool any);

/* Parses a condition, a comparison, or some tests in parentheses. */
static bool
take_test(struct splitter *s, struct condition *c)
{
	const struct text rest = s->rest = skip_spaces(s->rest);
	size_t len = condition_length(s);

	if (len > 0) {
		*c = (struct condition){ text_copy(text_head(rest, len)).data,
			TEST_TEXT };
		s->rest = text_after(rest, len);
		if (condition_bind(c, s->header) &&
		    condition_has_literal(c, s->header))
			return true;
	}
	if ((len = comparison_length(rest, s->header)) > 0) {
		c->source = text_copy(trim_spaces(text_head(rest, len))).data;
		s->rest = text_after(rest, len);
		return bind_expression(c, s->header);
	}
	s->rest = rest;
	if (!text_take(&s->rest, "(") || s->depth++ == MAX_NESTING ||
	    !split_tests(s, c, true))
		return false;
	s->depth--;
	s->rest = skip_spaces(s->rest);
	return text_take(&s->rest, ")");
}

/* Parses tests joined by `or` if `any` is set, and otherwise by `and`. */
static bool
split_tests(struct splitter *s, struct condition *c, bool any)
{
	struct filter *const group = allocate(1, sizeof(*group));

	group->any = any;
	do {
		ENLARGE(group->conditions, group->capacity, group->count + 1);
		struct condition *const part =
		    &group->conditions[group->count++];

		if (!(any ? split_tests(s, part, false) : take_test(s, part)))
			return false;
	} while (take_joiner(s, any));
	*c = group->count == 1 ? group->conditions[0] :
				 (struct condition){ "", TEST_GROUP,
					 .column = NONE, .group = group };
	return true;
}

/* Whether the text has a sign that a plain name or value seldom has. */
static bool
looks_calculated(struct text text)
{
	return text_has_any(text, "(){}*+^" OPERATOR_BYTES);
}

static bool
bind_operand(struct condition *c, struct header *header)
{
	const struct condition given = *c;
	const struct text source = text_of(given.source);
	struct splitter s = { header, source };

	if (split_tests(&s, c, true) && skip_spaces(s.rest).len == 0 &&
	    c->test == TEST_GROUP)
		return true;
	*c = given;
	const bool has_column = column_length(source, header) != NONE;

	if (has_column && !condition_bind(c, header))
		return false;
	if (has_column && condition_has_literal(c, header))
		return true;
	const size_t len = column_length(source, NULL);
	const bool calculated = has_column ?
	    looks_calculated(c->value) :
	    len == NONE || looks_calculated(text_head(source, len));

	if (bind_expression(c, header))
		return true;
	/* Nothing fits, so report the fault of the likelier reading. */
	*c = given;
	return !calculated && condition_bind(c, header);
}

void
filter_add(struct filter *filter, const char *source, enum test test)
{
	ENLARGE(filter->operands, filter->operand_capacity,
	    filter->operand_count + 1);
	filter->operands[filter->operand_count++] =
	    (struct filter_operand){ source, test };
}

bool
filter_bind(struct filter *filter, struct header *header)
{
	filter->count = filter->operand_count;
	ENLARGE(filter->conditions, filter->capacity, filter->count);
	for (size_t i = 0; i < filter->count; i++) {
		const struct filter_operand operand = filter->operands[i];
		struct condition *const c = &filter->conditions[i];

		*c = (struct condition){ operand.source, operand.test };
		if (!(operand.test == TEST_TEXT ? bind_operand(c, header) :
			    operand.test == TEST_EXPRESSION ?
						  bind_expression(c, header) :
						  condition_bind(c, header)))
			return false;
	}
	return true;
}

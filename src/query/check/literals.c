/*
 * The checks for conditions that were meant as more than the text that they
 * look for, such as old!=new or item=tea,cake.
 */

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/utf8.h"
#include "query/check/checks.h"
#include "query/filter/filter.h"

/* csvfilter(1) states this limit. */
#define SAMPLED_ROWS 10000
#define MATCHER_CACHE ((size_t)32 << 10)

/* A condition whose value may not have been meant as plain text. */
struct suspect {
	const struct condition *condition;
	struct buffer advice;
	bool found; /* some cell equals the text, so it was meant */

	/*
	 * A list or a pattern counts only if this matches enough different
	 * cells.
	 */
	struct matcher *matcher;
	size_t matches_needed;
	struct text first_match;
};

struct suspects {
	struct suspect *items;
	size_t count, capacity, rows;
	struct buffer normal;
};

/* Removes the text before the first of `bytes`, and that byte. */
static struct text
take_until(struct text *text, const char *bytes)
{
	size_t len = 0;

	while (len < text->len && !is_one_of(text->data[len], bytes))
		len++;
	const struct text part = trim_spaces(text_head(*text, len));

	*text = text_after(*text, MIN(len + 1, text->len));
	return part;
}

/* Whether the text is arithmetic on numbers and at least one column. */
static bool
calculates_with_column(struct text text, struct header *header)
{
	size_t columns = 0, operands = 0;
	struct numeral numeral;

	while (text.len > 0) {
		const struct text word = take_until(&text, "+-*/^()");

		operands += word.len > 0;
		if (word.len == 0 || numeral_parse_plain(word, &numeral))
			continue;
		if (!header_has_name(header, word))
			return false;
		columns++;
	}
	return columns > 0 && operands > 1;
}

/*
 * Appends a regular expression for the text, in which `wildcards` match
 * anything.
 */
static void
add_escaped(struct buffer *out, struct text text, const char *wildcards)
{
	for (size_t i = 0; i < text.len; i++) {
		if (is_one_of(text.data[i], wildcards)) {
			buffer_add_string(out, ".*");
			continue;
		}
		if (is_one_of(text.data[i], "\\.[]{}()*+?^$|"))
			buffer_add_byte(out, '\\');
		buffer_add_byte(out, text.data[i]);
	}
}

/*
 * Rewrites a list or a pattern as a regular expression, or else appends
 * nothing.
 */
static void
add_as_regex(struct buffer *out, struct text text)
{
	const char last = text.data[text.len - 1];
	const bool like = text.data[0] == '%' || last == '%';

	if (text.len < 3)
		return;
	if (text.data[0] == '^' || last == '$' ||
	    strstr(text_copy(text).data, ".*") != NULL)
		buffer_add(out, text);
	else if (text_has_any(text, ",|;")) {
		for (const char *sign = "^("; text.len > 0; sign = "|") {
			buffer_add_string(out, sign);
			add_escaped(out, take_until(&text, ",|;"), "");
		}
		buffer_add_string(out, ")$");
	} else if (like || text_has(text, '*')) {
		buffer_add_byte(out, '^');
		add_escaped(out, text, like ? "%" : "*");
		buffer_add_byte(out, '$');
	}
}

static void
suspect_pattern(struct suspect *s, const char *column, bool equal)
{
	const struct text value = s->condition->written;
	struct buffer pattern = { 0 };
	const struct regex *regex;
	const char *why;

	add_as_regex(&pattern, value);
	if (pattern.len > 0 &&
	    utf8_count_letters(value) + text_has_any(value, "0123456789") > 0 &&
	    (regex = regex_compile(buffer_text(&pattern),
		 s->condition->ignore_case, &why)) != NULL) {
		s->matcher = matcher_new(regex, MATCHER_CACHE);

		/* "Smith, J" is one name, even if some other cell is Smith. */
		s->matches_needed =
		    strstr(s->condition->source, ", ") != NULL ? 2 : 1;
		buffer_printf(&s->advice,
		    "for a list or a pattern, write '%s%s%s'", column,
		    equal ? "~" : "!~",
		    show_within(buffer_text(&pattern), 200).text);
	}
	buffer_free(&pattern);
}

/* Returns what follows an `and` or an `or`, if that has an operator in it. */
static struct text
unsplit_test(struct text text)
{
	while (text.len > 0 && joiner_length(text) == 0)
		text = text_after(text, 1);
	text = trim_spaces(text_after(text, joiner_length(text)));
	return text_head(
	    text, text_has_any(text, OPERATOR_BYTES) ? text.len : 0);
}

/* Gives the suspect its advice, unless the value looks like plain text. */
static void
find_advice(struct suspect *s, const struct check_subject *subject)
{
	const struct condition *const c = s->condition;
	struct header *const header = &subject->table->header;
	const struct shown column = show_within(header->names[c->column], 60);
	const bool equal = (c->wanted == IS_EQUAL) != c->negated;
	const size_t named = header_column_named(header, c->written);
	struct text inner = c->written;

	if (unsplit_test(inner).len > 0)
		buffer_printf(&s->advice,
		    "it is not split, because \"%s\" is no test on the table's columns",
		    SHOW(unsplit_test(inner)));
	else if (text_take(&inner, "'") && text_take_end(&inner, "'"))
		buffer_printf(&s->advice,
		    "the single quotes are part of it, so write '%s%s%s'",
		    column.text, equal ? "=" : "!=", SHOW(inner));
	else if (named != NONE && named != c->column)
		buffer_printf(&s->advice,
		    "to compare with that column, give --compare='%s'",
		    SHOW_STRING(c->source));
	else if (calculates_with_column(c->written, header))
		buffer_printf(&s->advice,
		    "to calculate with a column, give -e '%s'",
		    SHOW_STRING(c->source));
	else
		suspect_pattern(s, column.text, equal);
}

static bool
find_suspects(void *state, const struct check_subject *subject)
{
	struct suspects *const all = state;

	for (size_t i = 0;
	     subject->filter != NULL && i < subject->filter->leaf_count; i++) {
		struct suspect s = { subject->filter->leaves[i] };

		if (s.condition->test != TEST_TEXT ||
		    s.condition->written.len == 0)
			continue;
		find_advice(&s, subject);
		if (s.advice.len > 0) {
			ENLARGE(all->items, all->capacity, all->count + 1);
			all->items[all->count++] = s;
		}
	}
	return all->count > 0;
}

static void
see_cell(struct suspect *s, struct text cell, bool sampled)
{
	s->found = text_equal(cell, s->condition->value);
	if (!sampled || s->matches_needed == 0 ||
	    match_text(s->matcher, cell) != MATCH_YES)
		return;
	if (s->first_match.data == NULL)
		s->first_match = text_copy(cell);
	else if (text_equal(cell, s->first_match))
		return;
	s->matches_needed--;
}

/* This sees every row, whether that matched or not. */
static void
look_for_values(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct suspects *const all = state;
	struct batch *const batch = rows->batch;
	const size_t count = rows_reached(rows) - batch->first;

	(void)subject;
	for (struct suspect *s = all->items; s < all->items + all->count; s++)
		for (size_t i = 0; i < count && !s->found; i++) {
			const bool sampled = all->rows + i < SAMPLED_ROWS;

			if (!sampled && s->matches_needed > 0)
				break;
			all->normal.len = 0;
			see_cell(s,
			    add_normal(&all->normal,
				cell_text(batch, batch->first + i,
				    s->condition->column),
				s->condition->ignore_case ? SAME_LETTERS :
							    SAME_TEXT),
			    sampled);
		}
	all->rows += count;
}

static void
report_suspects(void *state, const struct check_subject *subject)
{
	struct suspects *const all = state;

	(void)subject;
	for (struct suspect *s = all->items;
	     all->rows > 0 && s < all->items + all->count; s++)
		if (!s->found && s->matches_needed == 0)
			doubt(DOUBT_VALUE_IS_TEXT,
			    "no cell equals the text in %s; %s",
			    SHOW_STRING(s->condition->source),
			    buffer_string(&s->advice));
}

const struct check literal_check = { sizeof(struct suspects), find_suspects,
	look_for_values, report_suspects };

/* Both conditions must be tests with = of one column. */
static bool
exclude_each_other(const struct condition *a, const struct condition *b)
{
	const bool apart = a->dated && b->dated && a->by_clock == b->by_clock &&
	    (a->end <= b->start || b->end <= a->start);

	if (a->test != b->test)
		return false;
	if (a->test == TEST_NUMBER)
		return numeral_compare(&a->numeral, &b->numeral) != 0 &&
		    (apart || !a->dated || !b->dated);
	return a->test == TEST_TEXT ? !text_equal(a->value, b->value) : apart;
}

static void
find_exclusive(const struct filter *filter, size_t columns)
{
	for (size_t i = 0; i < filter->count; i++)
		if (filter->conditions[i].test == TEST_GROUP)
			find_exclusive(filter->conditions[i].group, columns);
	if (filter->any)
		return;
	/* By column, the index of its first such condition, plus one. */
	size_t *const firsts = allocate(columns, sizeof(*firsts));

	for (size_t i = 0; i < filter->count; i++) {
		const struct condition *const c = &filter->conditions[i];

		if (c->wanted != IS_EQUAL || c->literal || c->test > TEST_TEXT)
			continue;
		if (firsts[c->column] == 0)
			firsts[c->column] = i + 1;
		const struct condition *const first =
		    &filter->conditions[firsts[c->column] - 1];

		if (exclude_each_other(first, c))
			doubt(DOUBT_EXCLUSIVE, "%s and %s cannot both hold",
			    SHOW_STRING(first->source), SHOW_STRING(c->source));
	}
	free(firsts);
}

static bool
check_exclusive(void *state, const struct check_subject *subject)
{
	(void)state;
	if (subject->filter != NULL)
		find_exclusive(subject->filter, subject->table->header.count);
	return false;
}

const struct check exclusive_check = { .start = check_exclusive };

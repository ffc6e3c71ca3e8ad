/* Chooses the separator of a row that may be the header. */

#include "csv/dialect/separator.h"

void
start_reading(struct header_search *s, struct dialect dialect)
{
	dialect_start_parser(dialect, &s->parser, s->options->max_row);
}

static bool
read_row_as(struct header_search *s, struct dialect dialect,
    struct file_position *position)
{
	start_reading(s, dialect);
	return peek_row(s->source, &s->parser, position);
}

bool
read_any_row(struct header_search *s, struct file_position *position)
{
	parser_start(&s->parser, s->separators, true, s->options->max_row);
	s->parser.quotes = s->options->quotes;
	return peek_row(s->source, &s->parser, position);
}

struct candidate
read_candidate(struct header_search *s, size_t index)
{
	const struct row *const row = &s->parser.row;
	const char separator = s->separators[index];
	struct candidate c = { .after = s->position,
		.dialect = { separator, separator != '\0', separator != ' ',
		    s->options->quotes } };

	read_row_as(s, c.dialect, &c.after);
	const bool ends_bare = row_cell(row, row->count - 1).len == 0;

	if (row->spaces == 0 || row->spaces + ends_bare < row->count - 1) {
		c.dialect.spaced = false;
		c.after = s->position;
		read_row_as(s, c.dialect, &c.after);
	}
	if (!c.dialect.split)
		c.dialect.separator = ',';
	c.width = row->count;
	return c;
}

static bool
has_only_decimal_commas(const struct row *row)
{
	for (size_t i = 1; i < row->count; i++) {
		const struct text left = row_cell(row, i - 1),
				  right = row_cell(row, i);

		if (left.len == 0 || right.len == 0 ||
		    !is_digit(left.data[left.len - 1]) ||
		    !is_digit(right.data[0]))
			return false;
	}
	return true;
}

/*
 * Scores how the first row of data fits the candidate: 0 if it does not, 1 if
 * it does but each comma could be a decimal mark, and otherwise 2. Under
 * --no-header the second row is scored, unless the first is the only one.
 */
static int
fitness(struct header_search *s, const struct candidate *c)
{
	const struct row *const row = &s->parser.row;
	const bool given = s->options->names != NULL;
	struct file_position position = given ? s->position : c->after;

	start_reading(s, c->dialect);
	const bool found = peek_filled_row(s->source, &s->parser, &position);

	if (!found && !s->options->no_header)
		return 0;
	if (!found) {
		position = s->position;
		read_row_as(s, c->dialect, &position);
	}
	if (row->broken != NONE ||
	    row->count != (given ? s->names.row.count : c->width))
		return 0;
	return c->dialect.separator == ',' && has_only_decimal_commas(row) ? 1 :
									     2;
}

struct candidate
choose_candidate(
    struct header_search *s, const struct candidate *candidates, size_t count)
{
	const struct table_options *const options = s->options;
	const struct candidate *best = candidates, *rival = NULL;
	int best_fitness = count > 1 ? fitness(s, best) : 0;

	for (size_t i = 1; i < count; i++) {
		const int fit = fitness(s, &candidates[i]);

		if (fit > best_fitness ||
		    (fit == 0 && best_fitness == 0 &&
			candidates[i].width > best->width)) {
			best = &candidates[i];
			best_fitness = fit;
			rival = NULL;
		} else if (fit == best_fitness && fit > 0)
			rival = &candidates[i];
	}
	if (count == 1 && options->no_header &&
	    options->decimal == CONVENTION_COMMA && !s->separator_given &&
	    best->width == 2 && fitness(s, best) == 1)
		die("%s:%zu: the comma could be the separator or a decimal mark; give -d, or for one column -d';'",
		    s->source->name.text, s->position.line);
	if (rival != NULL)
		die("%s:%zu: both '%s' and '%s' could be the separator; say which "
		    "with -d",
		    s->source->name.text, s->position.line,
		    SHOW(((struct text){ &best->dialect.separator, 1 })),
		    SHOW(((struct text){ &rival->dialect.separator, 1 })));
	return *best;
}

unsigned
separators_to_try(const struct header_search *s)
{
	const unsigned none = 1U << strlen(s->separators);
	const unsigned found = s->parser.row.separators;

	if (s->separator_given)
		return 1;
	if (s->options->names == NULL)
		return found != 0 ? found : none;
	return s->names.row.count == 1 ? none : MAX(found, 1);
}

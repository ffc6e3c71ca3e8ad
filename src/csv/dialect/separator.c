#include "csv/dialect/separator.h"

void
start_reading(struct header_search *search, struct dialect dialect)
{
	dialect_start_parser(
	    dialect, &search->parser, search->options->max_row);
}

static bool
read_row_as(struct header_search *search, struct dialect dialect,
    struct file_position *position)
{
	start_reading(search, dialect);
	return peek_row(search->source, &search->parser, position);
}

bool
read_any_row(struct header_search *search, struct file_position *position)
{
	parser_start(&search->parser, search->separators, true,
	    search->options->max_row);
	search->parser.quotes = search->options->quotes;
	return peek_row(search->source, &search->parser, position);
}

struct candidate
read_candidate(struct header_search *search, size_t index)
{
	const struct row *const row = &search->parser.row;
	const char separator = search->separators[index];
	struct candidate candidate = { .after = search->position,
		.dialect = { separator, separator != '\0', separator != ' ',
		    search->options->quotes } };

	read_row_as(search, candidate.dialect, &candidate.after);
	const bool ends_bare = row_cell(row, row->count - 1).len == 0;

	if (row->spaces == 0 || row->spaces + ends_bare < row->count - 1) {
		candidate.dialect.spaced = false;
		candidate.after = search->position;
		read_row_as(search, candidate.dialect, &candidate.after);
	}
	if (!candidate.dialect.split)
		candidate.dialect.separator = ',';
	candidate.width = row->count;
	return candidate;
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
 * 0 if the next row does not fit; 1 if it fits by commas within numbers. A
 * first row of data is judged by itself if it is the only one.
 */
static int
fitness(struct header_search *search, const struct candidate *candidate)
{
	const struct row *const row = &search->parser.row;
	const bool given = search->options->names != NULL;
	struct file_position position =
	    given ? search->position : candidate->after;

	start_reading(search, candidate->dialect);
	const bool found =
	    peek_filled_row(search->source, &search->parser, &position);

	if (!found && !search->options->no_header)
		return 0;
	if (!found) {
		position = search->position;
		read_row_as(search, candidate->dialect, &position);
	}
	if (row->broken != NONE ||
	    row->count != (given ? search->names.row.count : candidate->width))
		return 0;
	return candidate->dialect.separator == ',' &&
		has_only_decimal_commas(row) ?
	    1 :
	    2;
}

struct candidate
choose_candidate(struct header_search *search,
    const struct candidate *candidates, size_t count)
{
	const struct table_options *const options = search->options;
	const struct candidate *best = candidates, *rival = NULL;
	int best_fitness = count > 1 ? fitness(search, best) : 0;

	for (size_t i = 1; i < count; i++) {
		const int fit = fitness(search, &candidates[i]);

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
	    options->decimal == CONVENTION_COMMA && !search->separator_given &&
	    best->width == 2 && fitness(search, best) == 1)
		die("%s:%zu: the comma could be the separator or a decimal mark; give -d, or for one column -d';'",
		    search->source->name.text, search->position.line);
	if (rival != NULL)
		die("%s:%zu: both '%s' and '%s' could be the separator; say which "
		    "with -d",
		    search->source->name.text, search->position.line,
		    SHOW(((struct text){ &best->dialect.separator, 1 })),
		    SHOW(((struct text){ &rival->dialect.separator, 1 })));
	return *best;
}

unsigned
separators_to_try(const struct header_search *search)
{
	const unsigned none = 1U << strlen(search->separators);
	const unsigned found = search->parser.row.separators;

	if (search->separator_given)
		return 1;
	if (search->options->names == NULL)
		return found != 0 ? found : none;
	return search->names.row.count == 1 ? none : MAX(found, 1);
}

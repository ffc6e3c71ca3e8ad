#include "table/detect.h"
#include "table/list.h"
#include "value/date_parse.h"

#define HEADER_ROWS 50
#define MOST_SEPARATORS (sizeof(USUAL_SEPARATORS) - 1)

struct place {
	size_t at, line;
	bool after_cr;
};

struct search {
	struct table *table;
	struct header *header;
	binder *bind;
	char separators[MOST_SEPARATORS + 1];
	bool separator_given;
	struct parser parser, names;
	struct place place; /* of the row being tried */

	/* The fullest row above, under each separator and then under none. */
	size_t most_filled[MOST_SEPARATORS + 1];

	/* Why the first of the widest rows was no header. */
	char complaint[MESSAGE_SIZE];
	size_t complaint_line, complaint_width;
};

struct candidate {
	struct dialect dialect;
	struct place after;
	size_t width;
};

bool
peek_row(struct source *source, struct parser *parser, size_t *at)
{
	enum parsed outcome;

	do {
		struct text rest = buffer_since(&source->pending, *at);

		outcome = parser_feed(parser, &rest);
		*at = source->pending.len - rest.len;
	} while (outcome == PARSED_NOTHING && source_fill(source));
	if (outcome == PARSED_NOTHING)
		outcome = parser_finish(parser);
	if (outcome != PARSED_NOTHING && outcome != PARSED_ROW)
		parser_die(parser, outcome, source->name.text);
	return outcome == PARSED_ROW;
}

size_t
count_values(const struct text *cells, size_t count)
{
	struct numeral numeral;
	size_t values = 0;

	for (size_t i = 0; i < count; i++)
		values += numeral_parse(cells[i], '.', &numeral) ||
		    numeral_parse(cells[i], ',', &numeral) || is_date(cells[i]);
	return values;
}

/* Reads the row at a place with the search's parser, and moves past it. */
static bool
read_row(struct search *search, struct place *place)
{
	struct parser *const parser = &search->parser;

	parser->line = place->line;
	parser->after_cr = place->after_cr;
	if (!peek_row(&search->table->source, parser, &place->at))
		return false;
	place->line = parser->line;
	place->after_cr = parser->after_cr;
	return true;
}

static bool
read_row_as(struct search *search, struct dialect dialect, struct place *place)
{
	dialect_start_parser(
	    dialect, &search->parser, search->table->options->max_row);
	return read_row(search, place);
}

/* Passes a physical line, whatever quotes it has, and keeps none of it. */
static void
skip_line(struct source *source, struct place *place)
{
	for (bool ended = false; !ended &&
	     (place->at < source->pending.len || source_fill(source));) {
		const char c = source->pending.data[place->at++];

		ended = c == '\r' || (c == '\n' && !place->after_cr);
		place->after_cr = c == '\r';
		if (place->at == source->pending.len)
			place->at = source->pending.len = 0;
	}
	place->line++;
}

static void
skip_preamble(struct search *search)
{
	const struct table_options *const options = search->table->options;
	struct source *const source = &search->table->source;
	struct text first = source_peek_line(source, 0, 16);
	char separator = options->separator;

	if (source->pending.len == 0)
		die("%s: the input is empty, without even a header; check what "
		    "should have written it",
		    source->name.text);
	if (text_take(&first, "\""))
		text_take_end(&first, "\"");
	if (text_take_word(&first, "sep=") && first.len == 1 &&
	    can_separate(first.data[0])) {
		if (separator == '\0')
			separator = first.data[0];
		skip_line(source, &search->place);
	}
	while (search->place.line <= options->skip &&
	    (search->place.at < source->pending.len || source_fill(source)))
		skip_line(source, &search->place);
	search->separator_given = separator != '\0';
	if (search->separator_given)
		memcpy(
		    search->separators, (const char[]){ separator, '\0' }, 2);
}

static bool
names_are_data(const struct table_options *options)
{
	return options->no_header || options->names != NULL;
}

/* Reads the row being tried, and learns whether its separators are spaced. */
static struct candidate
read_candidate(struct search *search, size_t index)
{
	const struct row *const row = &search->parser.row;
	const char separator = search->separators[index];
	struct candidate candidate = { .after = search->place,
		.dialect = { separator, separator != '\0', separator != ' ' } };

	read_row_as(search, candidate.dialect, &candidate.after);
	const bool ends_bare = row_cell(row, row->count - 1).len == 0;

	if (row->spaces == 0 || row->spaces + ends_bare < row->count - 1) {
		candidate.dialect.spaced = false;
		candidate.after = search->place;
		read_row_as(search, candidate.dialect, &candidate.after);
	}
	if (!candidate.dialect.split)
		candidate.dialect.separator = ',';
	candidate.width = row->count;
	return candidate;
}

static bool
bind_row(struct search *search)
{
	const struct table_options *const options = search->table->options;
	const struct row *const row = &search->parser.row;
	struct header *const header = search->header;

	if (options->no_header)
		header_set_numbers(header, row->count);
	else
		header_set(
		    header, options->names != NULL ? &search->names.row : row);
	if (row->broken != NONE && !names_are_data(options))
		return header_complain(header,
		    "column %zu of the header has "
		    "text after its closing quote",
		    row->broken + 1);
	return search->bind != NULL ?
	    search->bind(header) :
	    header_match(header, &search->table->header, search->table->places);
}

/* Whether the row just read, split by this separator, can be the header. */
static bool
accepts(struct search *search, size_t filled_above)
{
	const struct row *const row = &search->parser.row;
	const struct header *const header = search->header;

	if (bind_row(search))
		/* Positions fit any row; they must not make one of data the
		 * header. */
		return filled_above == 0 || header->named ||
		    count_values(header->names, header->count) == 0;
	if (search->complaint_width == 0 ||
	    (row->count > search->complaint_width &&
		2 * count_values(header->names, header->count) <
		    header->count)) {
		memcpy(search->complaint, header->complaint, MESSAGE_SIZE);
		search->complaint_line = row->line;
		search->complaint_width = row->count;
	}
	return false;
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
fitness(struct search *search, const struct candidate *candidate)
{
	const struct row *const row = &search->parser.row;
	const bool given = search->table->options->names != NULL;
	struct place place = given ? search->place : candidate->after;
	bool found;

	do
		found = read_row_as(search, candidate->dialect, &place);
	while (found && row_is_blank(row));
	if (!found && !search->table->options->no_header)
		return 0;
	if (!found) {
		place = search->place;
		read_row_as(search, candidate->dialect, &place);
	}
	if (row->broken != NONE ||
	    row->count != (given ? search->names.row.count : candidate->width))
		return 0;
	return candidate->dialect.separator == ',' &&
		has_only_decimal_commas(row) ?
	    1 :
	    2;
}

static struct candidate
choose(struct search *search, const struct candidate *candidates, size_t count)
{
	const struct table_options *const options = search->table->options;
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
	if (count == 1 && options->no_header && options->decimal == WAY_COMMA &&
	    !search->separator_given && best->width == 2 &&
	    fitness(search, best) == 1)
		die("%s:%zu: the comma could be the separator or a decimal mark; give -d, or for one column -d';'",
		    search->table->source.name.text, search->place.line);
	if (rival != NULL)
		die("%s:%zu: both '%s' and '%s' could be the separator; say which "
		    "with -d",
		    search->table->source.name.text, search->place.line,
		    SHOW(((struct text){ &best->dialect.separator, 1 })),
		    SHOW(((struct text){ &rival->dialect.separator, 1 })));
	return *best;
}

/* A bit for each separator worth trying; the bit after them stands for none. */
static unsigned
separators_to_try(const struct search *search)
{
	const unsigned none = 1U << strlen(search->separators);
	const unsigned found = search->parser.row.separators;

	if (search->separator_given)
		return 1;
	if (search->table->options->names == NULL)
		return found != 0 ? found : none;
	return search->names.row.count == 1 ? none : MAX(found, 1);
}

/* Collects the readings of the row at the search's place that would serve. */
static size_t
try_row(struct search *search, struct candidate *candidates)
{
	const struct row *const row = &search->parser.row;
	const unsigned worth = separators_to_try(search);
	const bool data = names_are_data(search->table->options);
	/* One column with an empty name is written as two quotes. */
	const size_t unsplit =
	    data || row_filled_cells(row) > 0 || row->count == 1;
	size_t count = 0;

	for (size_t i = 0; i <= strlen(search->separators); i++) {
		const size_t above = search->most_filled[i];
		size_t filled = unsplit;

		if (worth >> i & 1) {
			candidates[count] = read_candidate(search, i);
			filled = MAX(filled, row_filled_cells(row));
			count += filled > above && accepts(search, above);
		}
		search->most_filled[i] = MAX(above, filled);
	}
	return count;
}

static void
adopt(struct search *search, struct candidate chosen)
{
	struct table *const table = search->table;
	struct place place = search->place;

	read_row_as(search, chosen.dialect, &place);
	bind_row(search);
	if (names_are_data(table->options))
		place = search->place;
	if (place.after_cr &&
	    text_starts(buffer_since(&table->source.pending, place.at), "\n"))
		place = (struct place){ place.at + 1, place.line, false };
	buffer_drop(&table->source.pending, place.at);
	table->dialect = chosen.dialect;
	table_start_parser(table, &table->parser);
	table->parser.line = place.line;
	table->parser.after_cr = place.after_cr;
	parser_free(&search->parser);
	parser_free(&search->names);
}

void
detect_header(struct table *table, struct header *header, binder *bind)
{
	const struct table_options *const options = table->options;
	const char *const file = table->source.name.text;
	struct search search = { .table = table,
		.header = header,
		.bind = bind,
		.separators = USUAL_SEPARATORS,
		.place.line = 1 };
	struct candidate candidates[MOST_SEPARATORS + 1];

	if (options->names != NULL &&
	    !split_list(&search.names, options->names))
		die_usage(
		    "--header takes names between commas, quoted as in CSV");
	skip_preamble(&search);
	for (size_t tried = 0; tried < HEADER_ROWS;) {
		struct place next = search.place;

		parser_start(
		    &search.parser, search.separators, true, options->max_row);
		if (!read_row(&search, &next))
			break;
		if (!row_is_blank(&search.parser.row)) {
			const size_t count = try_row(&search, candidates);

			if (count > 0) {
				adopt(&search,
				    choose(&search, candidates, count));
				return;
			}
			if (names_are_data(options))
				die("%s:%zu: %s", file, search.complaint_line,
				    search.complaint);
			tried++;
		}
		search.place = next;
	}
	if (search.complaint_width == 0)
		die("%s: there is no header, nor any other row%s", file,
		    options->skip > 0 ? "; lower --skip" : "");
	die("%s:%zu: %s; if the header is further down, use --skip=N", file,
	    search.complaint_line, search.complaint);
}

#include "csv/dialect/detect.h"
#include "csv/dialect/list.h"
#include "csv/dialect/separator.h"
#include "lib/number/format.h"

/* How far down a file is read for a header that --skip could reach. */
#define HINTED_ROWS 1000

static void
skip_preamble(struct header_search *search)
{
	struct source *const source = search->source;
	const char stated = stated_separator(source_peek_line(source, 0, 16));
	char separator = search->options->separator;

	if (source->pending.len == 0)
		die("%s: the input is empty, without even a header; check what "
		    "should have written it",
		    source->name.text);
	search->layout->states_separator = stated != '\0';
	if (stated != '\0')
		skip_line(source, &search->position);
	while (search->position.line <= search->options->skip &&
	    skip_line(source, &search->position))
		continue;
	if (separator == '\0')
		separator = stated;
	search->separator_given = separator != '\0';
	if (search->separator_given) {
		search->separators[0] = separator;
		search->separators[1] = '\0';
	}
	search->opening = (struct opening){ source, search->options,
		search->separators, search->position };
}

static bool
names_are_data(const struct table_options *options)
{
	return options->no_header || options->names != NULL;
}

/* Makes the layout that of a heading at the search's place. */
static void
name_columns(struct header_search *search, const struct candidate *candidate)
{
	const struct table_options *const options = search->options;
	struct file_layout *const layout = search->layout;
	struct row *const names = &layout->heading.names;

	layout->dialect = candidate->dialect;
	layout->data = search->position;
	layout->header_line = search->position.line;
	if (!names_are_data(options)) {
		start_reading(search, layout->dialect);
		heading_read(&layout->heading, search->source, &search->parser,
		    &layout->data, options->header_rows);
		return;
	}
	row_clear(names);
	if (options->names != NULL)
		row_add_all(names, &search->names.row);
	while (options->no_header && names->count < candidate->width) {
		format_count(&names->text, names->count + 1);
		row_end_cell(names);
	}
	row_clear(&layout->heading.top);
	row_add_all(&layout->heading.top, names);
	layout->heading.rows = 1;
}

static bool
bind_row(struct header_search *search, const struct candidate *candidate)
{
	const char *const file_column = search->options->file_column;
	struct heading *const heading = &search->layout->heading;
	struct header *const header = search->header;
	const struct header_needs needs = search->needs;

	name_columns(search, candidate);
	if (file_column != NULL)
		row_add(&heading->names, text_of(file_column));
	header_set(header, &heading->names);
	header->has_file_column = file_column != NULL;
	for (size_t i = 0; file_column != NULL && i + 1 < header->count; i++)
		if (text_is(header->names[i], file_column))
			die("%s:%zu: there is a column \"%s\" already; give "
			    "--file-column another name",
			    search->source->name.text, search->position.line,
			    SHOW_STRING(file_column));
	if (heading->top.broken != NONE)
		return header_complain(header,
		    "column %zu of the header has text after its closing quote%s",
		    heading->top.broken + 1,
		    candidate->dialect.separator == '\t' ?
			"; if quotes are text here, give --quotes=none" :
			"");
	return needs.bind != NULL ?
	    needs.bind(needs.context, header) :
	    header_match(header, needs.first, needs.fields);
}

static bool
accepts(struct header_search *search, const struct candidate *candidate,
    bool below_others)
{
	const struct row *const top = &search->layout->heading.top;
	const struct header *const header = search->header;

	/* Positions fit any row, so they must not find a header among data. */
	if (bind_row(search, candidate))
		return !below_others || header->named ||
		    (row_values(top) == 0 &&
			!has_data_above(
			    &search->opening, search->position.line));
	if (search->complaint_width == 0 ||
	    (top->count > search->complaint_width &&
		2 * row_values(top) < top->count &&
		!has_data_above(&search->opening, search->position.line))) {
		memcpy(search->complaint, header->complaint, MESSAGE_SIZE);
		search->complaint_line = search->position.line;
		search->complaint_width = top->count;
	}
	return false;
}

/* Collects the readings of the row at the search's place that would serve. */
static size_t
try_row(struct header_search *search, struct candidate *candidates)
{
	const struct row *const row = &search->parser.row;
	const unsigned worth = separators_to_try(search);
	const bool data = names_are_data(search->options);
	/* One column with an empty name is written as two quotes. */
	const size_t unsplit =
	    data || row_filled_cells(row) > 0 || row->count == 1;
	const bool comment = row_is_comment(row);
	size_t count = 0;

	for (size_t i = 0; i <= strlen(search->separators); i++) {
		const size_t above = search->max_filled[i];
		size_t filled = unsplit;

		if (worth >> i & 1) {
			candidates[count] = read_candidate(search, i);
			filled = MAX(filled, row_filled_cells(row));
			if (filled > above &&
			    accepts(search, &candidates[count], above > 0))
				count++;
		}
		search->max_filled[i] = MAX(above, comment ? unsplit : filled);
	}
	return count;
}

/* Tries the row at the search's place, and makes it the header if it serves. */
static bool
adopt(struct header_search *search, struct file_position *next)
{
	struct candidate candidates[MAX_SEPARATORS + 1];

	*next = search->position;
	if (!read_any_row(search, next))
		return false;
	const size_t count = try_row(search, candidates);

	if (count == 0)
		return false;
	const struct candidate chosen =
	    choose_candidate(search, candidates, count);

	return bind_row(search, &chosen);
}

/* As adopt, whatever is above the place. */
static bool
adopt_at(struct header_search *search, struct file_position position)
{
	struct file_position next;

	memset(search->max_filled, 0, sizeof(search->max_filled));
	search->position = position;
	return adopt(search, &next);
}

/* With no name to go by, a title serves a tool as well as the header does. */
static void
pass_titles(struct header_search *search)
{
	const struct file_position found = search->position;
	struct file_position below;

	if (names_are_data(search->options) || search->options->skip_given ||
	    (search->header->named &&
		!row_is_comment(&search->layout->heading.top)))
		return;
	search->opening.start = found;
	if (find_header_below(&search->opening, &below) &&
	    !adopt_at(search, below))
		adopt_at(search, found);
}

/* Moves the search's place to a row that is not blank; false at the end. */
static bool
pass_blank_lines(struct header_search *search)
{
	for (struct file_position next = search->position;
	     read_any_row(search, &next); search->position = next)
		if (!row_is_blank(&search->parser.row))
			return true;
	return false;
}

static bool
find_header(struct header_search *search)
{
	struct file_position next;

	for (size_t tried = 0;
	     tried < SEARCHED_ROWS && pass_blank_lines(search);
	     tried++, search->position = next) {
		if (adopt(search, &next))
			return true;
		if (names_are_data(search->options))
			die("%s:%zu: %s", search->source->name.text,
			    search->complaint_line, search->complaint);
	}
	return false;
}

/* Suggests --skip only where a later row could be the header. */
static _Noreturn void
complain(struct header_search *search)
{
	const char *const file = search->source->name.text;
	const size_t line = search->complaint_line;
	const size_t max =
	    source_is_file(search->source) ? HINTED_ROWS : SEARCHED_ROWS;
	bool only_words = true;
	size_t tried = 0;

	if (search->complaint_width == 0)
		die("%s: there is no header, nor any other row%s", file,
		    search->options->skip > 0 ? "; lower --skip" : "");
	search->complaint_width = SIZE_MAX;
	search->position = search->opening.start;
	for (; tried < max && pass_blank_lines(search); tried++) {
		const struct file_position position = search->position;
		const bool words = row_values(&search->parser.row) == 0;

		only_words &= words && search->parser.row.count == 1;
		if (words && adopt_at(search, position) &&
		    (search->header->named ||
			!has_data_above(&search->opening, position.line)))
			die("%s:%zu: %s; if the header is line %zu, give --skip=%zu",
			    file, line, search->complaint, position.line,
			    position.line - 1);
		read_any_row(search, &search->position);
	}
	die("%s:%zu: %s%s", file, line, search->complaint,
	    only_words && tried == max ?
		"; if the header is further down, use --skip=N" :
		"");
}

void
detect_layout(struct file_layout *layout, struct header *header,
    struct source *source, const struct table_options *options,
    struct header_needs needs)
{
	struct header_search search = { .layout = layout,
		.header = header,
		.needs = needs,
		.source = source,
		.options = options,
		.separators = USUAL_SEPARATORS,
		.position.line = 1 };

	if (options->names != NULL &&
	    !split_list(&search.names, options->names))
		die_usage(
		    "--header takes names between commas, quoted as in CSV");
	skip_preamble(&search);
	if (!find_header(&search))
		complain(&search);
	pass_titles(&search);
	parser_free(&search.parser);
	parser_free(&search.names);
}

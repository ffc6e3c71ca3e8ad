/* Tries each opening row under each separator, until one binds. */

#include "csv/dialect/detect.h"
#include "csv/dialect/list.h"
#include "csv/dialect/separator.h"
#include "lib/date/date_parse.h"
#include "lib/number/format.h"

/* How many rows of a file are searched in order to suggest a --skip. */
#define HINTED_ROWS 1000

/* Skips any sep= line and the lines of --skip, and notes a given separator. */
static void
skip_preamble(struct header_search *s)
{
	struct source *const source = s->source;
	const char stated = stated_separator(source_peek_line(source, 0, 16));
	char separator = s->options->separator;

	if (source->pending.len == 0)
		die("%s: the input is empty, without even a header; check what "
		    "should have written it",
		    source->name.text);
	s->layout->states_separator = stated != '\0';
	if (stated != '\0')
		skip_line(source, &s->position);
	while (s->position.line <= s->options->skip &&
	    skip_line(source, &s->position))
		continue;
	if (separator == '\0')
		separator = stated;
	s->separator_given = separator != '\0';
	if (s->separator_given) {
		s->separators[0] = separator;
		s->separators[1] = '\0';
	}
	s->opening =
	    (struct opening){ source, s->options, s->separators, s->position };
}

/* Whether the file has no header, so that its first row is data. */
static bool
names_are_data(const struct table_options *options)
{
	return options->no_header || options->names != NULL;
}

/* Fills in the layout as if the heading began at s->position. */
static void
name_columns(struct header_search *s, const struct candidate *c)
{
	const struct table_options *const options = s->options;
	struct file_layout *const layout = s->layout;
	struct row *const names = &layout->heading.names;

	layout->dialect = c->dialect;
	layout->data = s->position;
	layout->header_line = s->position.line;
	if (!names_are_data(options)) {
		start_reading(s, layout->dialect);
		heading_read(&layout->heading, s->source, &s->parser,
		    &layout->data, options->header_rows);
		return;
	}
	row_clear(names);
	if (options->names != NULL)
		row_add_all(names, &s->names.row);
	while (options->no_header && names->count < c->width) {
		format_count(&names->text, names->count + 1);
		row_end_cell(names);
	}
	row_clear(&layout->heading.top);
	row_add_all(&layout->heading.top, names);
	layout->heading.rows = 1;
}

/* Makes the candidate the header, and returns true if it meets the needs. */
static bool
bind_row(struct header_search *s, const struct candidate *c)
{
	const char *const file_column = s->options->file_column;
	struct heading *const heading = &s->layout->heading;
	struct header *const header = s->header;
	const struct header_needs needs = s->needs;

	name_columns(s, c);
	if (file_column != NULL)
		row_add(&heading->names, text_of(file_column));
	header_set(header, &heading->names);
	header->has_file_column = file_column != NULL;
	for (size_t i = 0; file_column != NULL && i + 1 < header->count; i++)
		if (text_is(header->names[i], file_column))
			die("%s:%zu: there is a column \"%s\" already; give "
			    "--file-column another name",
			    s->source->name.text, s->position.line,
			    SHOW_STRING(file_column));
	if (heading->top.broken != NONE)
		return header_complain(header,
		    "column %zu of the header has text after its closing quote%s",
		    heading->top.broken + 1,
		    c->dialect.separator == '\t' ?
			"; if quotes are text here, give --quotes=none" :
			"");
	return needs.bind != NULL ?
	    needs.bind(needs.context, header) :
	    header_match(header, needs.first, needs.fields);
}

/* Names are mostly text, but a wide table may have years or dates for names. */
static bool
looks_like_names(const struct row *row)
{
	size_t values = row_values(row) - count_year_names(row);

	for (size_t i = 2; i < row->count; i++)
		if (looks_like_date(row_cell(row, i)) &&
		    looks_like_date(row_cell(row, i - 1)) && values > 0)
			values--;
	return 2 * values < row->count;
}

/*
 * Returns true if the candidate can be the header. If it does not bind, its
 * complaint is kept when it is the likeliest header so far.
 */
static bool
try_candidate(
    struct header_search *s, const struct candidate *c, bool below_others)
{
	const struct row *const top = &s->layout->heading.top;
	const struct header *const header = s->header;

	/*
	 * A column given by position fits any row, so unless a name matched,
	 * the row must not look like data or lie below data.
	 */
	if (bind_row(s, c))
		return !below_others || header->named ||
		    (row_values(top) == 0 &&
			!has_data_above(&s->opening, s->position.line));
	if (s->complaint_width == 0 ||
	    (top->count > s->complaint_width && looks_like_names(top) &&
		!has_data_above(&s->opening, s->position.line))) {
		memcpy(s->complaint, header->complaint, MESSAGE_SIZE);
		s->complaint_line = s->position.line;
		s->complaint_width = top->count;
	}
	return false;
}

/*
 * Stores the acceptable readings of the row at s->position, and returns their
 * number. A header must have more filled cells than any row above it, where a
 * comment counts as one cell.
 */
static size_t
try_row(struct header_search *s, struct candidate *candidates)
{
	const struct row *const row = &s->parser.row;
	const unsigned worth = separators_to_try(s);
	const bool data = names_are_data(s->options);
	/* One column with an empty name is written as two quotes. */
	const size_t unsplit =
	    data || row_filled_cells(row) > 0 || row->count == 1;
	const bool comment = row_is_comment(row);
	size_t count = 0;

	for (size_t i = 0; i <= strlen(s->separators); i++) {
		const size_t above = s->max_filled[i];
		size_t filled = unsplit;

		if (worth >> i & 1) {
			candidates[count] = read_candidate(s, i);
			filled = MAX(filled, row_filled_cells(row));
			if (filled > above &&
			    try_candidate(s, &candidates[count], above > 0))
				count++;
		}
		s->max_filled[i] = MAX(above, comment ? unsplit : filled);
	}
	return count;
}

/* Makes the row at s->position the header if possible. *next is past it. */
static bool
adopt_row(struct header_search *s, struct file_position *next)
{
	struct candidate candidates[MAX_SEPARATORS + 1];

	*next = s->position;
	if (!read_any_row(s, next))
		return false;
	const size_t count = try_row(s, candidates);

	if (count == 0)
		return false;
	const struct candidate chosen = choose_candidate(s, candidates, count);

	return bind_row(s, &chosen);
}

/* As adopt_row, but ignores the rows above `position`. */
static bool
adopt_at(struct header_search *s, struct file_position position)
{
	struct file_position next;

	memset(s->max_filled, 0, sizeof(s->max_filled));
	s->position = position;
	return adopt_row(s, &next);
}

/*
 * If no column was found by name, a title binds as well as the header does, and
 * so may a comment. Moves on to a row below that looks more like a header.
 */
static void
skip_titles(struct header_search *s)
{
	const struct file_position found = s->position;
	struct file_position below;

	if (names_are_data(s->options) || s->options->skip_given ||
	    (s->header->named && !row_is_comment(&s->layout->heading.top)))
		return;
	s->opening.start = found;
	if (find_header_below(&s->opening, &below) && !adopt_at(s, below))
		adopt_at(s, found);
}

/* Moves s->position to a row that is not blank; false at the end. */
static bool
skip_blank_lines(struct header_search *s)
{
	for (struct file_position next = s->position; read_any_row(s, &next);
	     s->position = next)
		if (!row_is_blank(&s->parser.row))
			return true;
	return false;
}

static bool
find_header(struct header_search *s)
{
	struct file_position next;

	for (size_t tried = 0; tried < SEARCHED_ROWS && skip_blank_lines(s);
	     tried++, s->position = next) {
		if (adopt_row(s, &next))
			return true;
		if (names_are_data(s->options))
			die("%s:%zu: %s", s->source->name.text,
			    s->complaint_line, s->complaint);
	}
	return false;
}

/* Whether the row just read would be the header, if it were split at blanks. */
static bool
binds_with_blanks(struct header_search *s)
{
	struct row *const names = &s->layout->heading.names;
	struct text rest = trim_spaces(row_cell(&s->parser.row, 0));

	if (s->parser.row.count > 1 || s->needs.bind == NULL)
		return false;
	for (row_clear(names); rest.len > 0;) {
		size_t len = 1;

		while (len < rest.len && rest.data[len] != ' ')
			len++;
		row_add(names, text_head(rest, len));
		rest = trim_spaces(text_after(rest, len));
	}
	header_set(s->header, names);
	return names->count > 1 && s->needs.bind(s->needs.context, s->header);
}

/* Ends the tool, suggesting --skip only if a later row could be the header. */
static _Noreturn void
die_without_header(struct header_search *s)
{
	const char *const file = s->source->name.text;
	const size_t line = s->complaint_line;
	const size_t max =
	    source_is_file(s->source) ? HINTED_ROWS : SEARCHED_ROWS;
	bool only_words = true;
	size_t tried = 0;

	if (s->complaint_width == 0)
		die("%s: there is no header, nor any other row%s", file,
		    s->options->skip > 0 ? "; lower --skip" : "");
	s->complaint_width = SIZE_MAX;
	s->position = s->opening.start;
	for (; tried < max && skip_blank_lines(s); tried++) {
		const struct file_position position = s->position;
		const bool words = row_values(&s->parser.row) == 0;

		if (words && tried < SEARCHED_ROWS && binds_with_blanks(s))
			die("%s:%zu: %s; if blanks separate the cells, give -d blanks",
			    file, line, s->complaint);
		only_words &= words && s->parser.row.count == 1;
		if (words && adopt_at(s, position) &&
		    (s->header->named ||
			!has_data_above(&s->opening, position.line)))
			die("%s:%zu: %s; if the header is line %zu, give --skip=%zu",
			    file, line, s->complaint, position.line,
			    position.line - 1);
		read_any_row(s, &s->position);
	}
	die("%s:%zu: %s%s", file, line, s->complaint,
	    only_words && tried == max ?
		"; if the header is further down, use --skip=N" :
		"");
}

void
detect_layout(struct file_layout *layout, struct header *header,
    struct source *source, const struct table_options *options,
    struct header_needs needs)
{
	struct header_search s = { .layout = layout,
		.header = header,
		.needs = needs,
		.source = source,
		.options = options,
		.separators = USUAL_SEPARATORS,
		.position.line = 1 };

	if (options->names != NULL && !split_list(&s.names, options->names))
		die_usage(
		    "--header takes names between commas, quoted as in CSV");
	skip_preamble(&s);
	if (!find_header(&s))
		die_without_header(&s);
	skip_titles(&s);
	parser_free(&s.parser);
	parser_free(&s.names);
}

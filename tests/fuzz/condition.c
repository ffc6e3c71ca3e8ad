/* A condition, then a table: the short cuts against the plain ways. */

#include "csv/column/values.h"
#include "harness.h"
#include "lib/unicode/unicode.h"
#include "query/filter/filter.h"

static struct filter filter;
static const char *source;
static unsigned choices;

static bool
bind(void *context, struct header *header)
{
	(void)context;
	filter = (struct filter){ .ignore_case = (choices & 1) != 0,
		.any = (choices & 2) != 0,
		.inverted = (choices & 2) != 0 };
	filter_add(
	    &filter, source, (choices & 12) == 12 ? TEST_COLUMN : TEST_TEXT);
	return filter_bind(&filter, header);
}

/* The outcome for the tests that have short cuts; -1 for the others. */
static int
plain_outcome(struct batch *batch, size_t row)
{
	const struct condition *const c = filter.conditions;
	struct buffer normal = { 0 };
	int outcome = -1;

	if (c->test == TEST_TEXT) {
		const struct text cell =
		    add_normal(&normal, cell_text(batch, row, c->column),
			c->ignore_case ? SAME_LETTERS : SAME_TEXT);

		outcome = c->ordered && cell.len == 0 ?
		    COMPARED_UNORDERED :
		    COMPARED_EQUAL + text_compare(cell, c->value);
		buffer_free(&normal);
	} else if (c->test == TEST_PATTERN) {
		struct matcher *const matcher = matcher_new(c->regex, 0);
		const struct text cell = add_normal(
		    &normal, cell_text(batch, row, c->column), SAME_TEXT);

		outcome = match_text(matcher, cell) == MATCH_YES ?
		    COMPARED_EQUAL :
		    COMPARED_UNORDERED;
		matcher_free(matcher);
		buffer_free(&normal);
	} else if (c->test == TEST_NUMBER && !c->dated) {
		const char mark = mark_character(
		    convention_of(batch, c->column, TYPE_NUMBER));
		struct numeral cell;

		outcome = !cell_is_missing(batch, row, c->column) &&
			numeral_parse_any(
			    cell_text(batch, row, c->column), mark, &cell) ?
		    COMPARED_EQUAL + numeral_compare(&cell, &c->numeral) :
		    COMPARED_UNORDERED;
	}
	return outcome;
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	const size_t first = batch->selected[0], end = first + batch->count;

	(void)context;
	if (!condition_infer(filter.leaves[0], batch) ||
	    !filter_apply(&filter, batch, scratch))
		return false;
	for (size_t row = first, next = 0; row < end; row++) {
		const bool kept =
		    next < batch->count && batch->selected[next] == row;
		const int outcome = plain_outcome(batch, row);

		REQUIRE(outcome < 0 ||
		    kept == (filter.conditions->wanted >> outcome & 1));
		next += kept;
		buffer_add_byte(&batch->out, kept ? '1' : '0');
	}
	return true;
}

static void
job(struct table *table)
{
	const struct tool tool = { .map = map,
		.commit = record_output,
		.scratch_size = sizeof(struct condition_scratch) };

	filter_compile(&filter, table);
	run_tool(table, &tool);
}

void
fuzz(struct text input)
{
	const struct text line = take_line(&input);

	if (line.len == 0)
		return;
	choices = (unsigned char)line.data[0];
	source = line.data + 1;
	compare_engines(input, bind, job);
}

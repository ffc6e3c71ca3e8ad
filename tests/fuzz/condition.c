/* A condition on the first line, and a table: ranges, sieves and memos against
 * one cell at a time. */

#include "match/condition.h"
#include "cell/values.h"
#include "cell/writer.h"
#include "harness.h"
#include "value/unicode.h"

static struct condition condition;
static struct writer writer;
static const char *source;
static unsigned choices;

static bool
bind(struct header *header)
{
	condition = (struct condition){ .source = source,
		.test = (choices & 12) == 12 ? TEST_COLUMN : TEST_TEXT };
	header_use_all(header);
	return condition_bind(&condition, header);
}

/* The outcome for the two tests that have short cuts; -1 for the others. */
static int
plain_outcome(struct batch *batch, size_t row)
{
	const struct condition *const c = &condition;
	struct buffer normal = { 0 };
	struct number number;
	int outcome = -1;

	if (c->test == TEST_TEXT) {
		const struct text cell =
		    add_normal(&normal, cell_text(batch, row, c->column),
			c->ignore_case ? SAME_LETTERS : SAME_TEXT);

		outcome = c->ordered && cell.len == 0 ?
		    UNLIKE :
		    EQUAL + text_compare(cell, c->value);
		buffer_free(&normal);
	} else if (c->test == TEST_NUMBER && !c->dated) {
		REQUIRE(read_number(batch, row, c->column, LENIENT, &number));
		const struct numeral cell = spelling_of(batch, row, c->column);

		outcome = number.kind == NUMBER_MISSING ?
		    UNLIKE :
		    EQUAL + numeral_compare(&cell, &c->numeral);
	}
	return outcome;
}

static bool
map(struct batch *batch, void *tester)
{
	const size_t first = batch->live[0], end = first + batch->count;

	if (!condition_survey(&condition, batch) ||
	    !condition_apply(&condition, batch, tester))
		return false;
	for (size_t row = first, next = 0; row < end; row++) {
		const bool kept =
		    next < batch->count && batch->live[next] == row;
		const int outcome = plain_outcome(batch, row);

		REQUIRE(
		    outcome < 0 || kept == (condition.wanted >> outcome & 1));
		next += kept;
	}
	write_rows(&writer, batch, NULL, batch->table->header.count);
	return true;
}

static void
job(struct table *table)
{
	static const struct tool tool = { .map = map,
		.commit = record_output,
		.scratch_size = sizeof(struct tester) };

	condition_compile(
	    &condition, table, (choices & 1) != 0, (choices & 2) != 0);
	writer = writer_like(table, table->header.count);
	run(table, &tool);
}

/* Nested repeats and huge ranges would spend the time in regcomp, not here. */
static bool
is_explosive(struct text line)
{
	size_t repeats = 0;
	bool wide = false;

	for (size_t i = 0; i < line.len; i++) {
		repeats += text_has(text_of("*+?^$"), line.data[i]);
		wide |= (unsigned char)line.data[i] >= 0xe0;
	}
	return text_has(line, '~') &&
	    (line.len > 40 || repeats > 4 || wide || text_has_any(line, "{\\"));
}

void
fuzz(struct text input)
{
	const struct text line = take_line(&input);

	if (line.len == 0 || is_explosive(line))
		return;
	choices = (unsigned char)line.data[0];
	source = line.data + 1;
	compare_engines(input, bind, job);
}

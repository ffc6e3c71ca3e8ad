#include "cell/settle.h"
#include "cell/convention.h"
#include "table/judge.h"
#include "value/date_parse.h"
#include "value/unicode.h"

struct wording {
	const char *option, *choices[WAY_COMMA + 1], *habits[WAY_COMMA + 1];
};

static const struct wording of_numbers = { "--decimal",
	{ "", "point", "comma" },
	{ "", "a decimal point", "a decimal comma" } };
static const struct wording of_dates = { "--date-order", { "", "dmy", "mdy" },
	{ "", "the day first", "the month first" } };

/* A walk down one column, through the rows after the troubled one. */
struct walk {
	const struct table *table;
	struct ahead ahead;
	struct parser parser;
	struct text rest;
	size_t place, budget, heading_left;
};

static void
walk_start(struct walk *walk, const struct batch *batch, struct ahead ahead)
{
	const struct trouble *const trouble = &batch->trouble;
	const size_t end = batch_row_end(batch, trouble->row);
	const struct text row =
	    raw_row(batch, trouble->row, batch->table->file_header->count);

	*walk = (struct walk){ .table = batch->table,
		.ahead = ahead,
		.rest = text_after(ahead.block->text, end),
		.place = batch->table->places[trouble->column],
		.budget = batch->table->look_ahead };
	table_start_parser(walk->table, &walk->parser);
	walk->parser.after_cr = walk->rest.data[-1] == '\r';
	walk->parser.line = batch_line(batch, trouble->row) + 1;
	for (size_t i = 0; i < row.len; i++)
		walk->parser.line += row.data[i] == '\r' ||
		    (row.data[i] == '\n' && row.data[i - 1] != '\r');
}

/* Bad rows and errors are left for their own turn to report. */
static bool
walk_on(struct walk *walk, struct text *cell)
{
	const struct row *const row = &walk->parser.row;

	while (walk->budget > 0) {
		struct text piece =
		    text_head(walk->rest, MIN(walk->rest.len, walk->budget));
		enum parsed outcome = parser_feed(&walk->parser, &piece);
		const size_t taken = (size_t)(piece.data - walk->rest.data);

		walk->budget -= taken;
		walk->rest = text_after(walk->rest, taken);
		if (outcome == PARSED_NOTHING && walk->budget > 0) {
			if (!walk->ahead.block->last) {
				walk->ahead.block = walk->ahead.after(
				    walk->ahead.context, walk->ahead.block);
				walk->rest = walk->ahead.block->text;
				continue;
			}
			outcome = parser_finish(&walk->parser);
		}
		if (outcome != PARSED_ROW)
			break;
		if (judge_row(walk->table, row, &walk->heading_left) ==
			ROW_GOOD &&
		    walk->place < row->count) {
			*cell = row_cell(row, walk->place);
			if (!is_usual_missing(
				*cell, &walk->table->options->missing))
				return true;
		}
	}
	return false;
}

/* The way of the first cell ahead that has only one. */
static enum way
look_ahead(
    const struct batch *batch, struct ahead ahead, enum type type, size_t *line)
{
	struct walk walk;
	struct text cell;
	enum way way = WAY_NONE;

	walk_start(&walk, batch, ahead);
	while (way == WAY_NONE && walk_on(&walk, &cell)) {
		way = ways_to_read(type, cell);
		if (is_one_way(way))
			*line = walk.parser.row.line;
		else
			way = WAY_NONE;
	}
	parser_free(&walk.parser);
	return way;
}

static const char *
explain_unreadable(const struct table *table, enum type type, struct text cell)
{
	if (!table->dialect.split && text_has_any(cell, USUAL_SEPARATORS))
		return "looks like several cells, but the header has one; use "
		       "--skip=N if the header is further down";
	if (type == TYPE_NUMBER)
		return is_date(cell) ?
		    "is a date, where a number is wanted; check the column" :
		    "is not a number; mend it, or use --na=WORD or --skip-bad";
	if (looks_like_serial(cell))
		return NULL;
	return "is not a date; mend it, or use --na=WORD or --skip-bad";
}

static _Noreturn void
die_of_contradiction(const char *blame, const struct convention *convention,
    const struct wording *wording)
{
	const enum way way = convention->way;
	const enum way other = way == WAY_POINT ? WAY_COMMA : WAY_POINT;

	if (convention->line == 0)
		die("%s can be read only with %s, against %s=%s; mend the cell or "
		    "the option",
		    blame, wording->habits[other], wording->option,
		    wording->choices[way]);
	die("%s can be read only with %s, but line %zu %s %s; mend one of them, "
	    "or state the column's convention with %s",
	    blame, wording->habits[other], convention->line,
	    convention->assumed ? "was read with" : "has", wording->habits[way],
	    wording->option);
}

static const char *
settle_convention(struct table *table, struct batch *batch, struct ahead ahead,
    enum type type)
{
	const size_t row = batch->trouble.row, index = batch->trouble.column;
	struct column *const column = &table->columns[index];
	struct convention *const convention =
	    type == TYPE_NUMBER ? &column->decimal : &column->order;
	const struct wording *const wording =
	    type == TYPE_NUMBER ? &of_numbers : &of_dates;
	const struct text cell = cell_text(batch, row, index);
	enum way way = ways_to_read(type, cell);

	if (way == WAY_NONE) {
		const char *const why = explain_unreadable(table, type, cell);

		if (why == NULL)
			die("%s looks like a spreadsheet's serial number for a date; "
			    "format the column as dates and export it again",
			    batch_blame(batch, row, index));
		return why;
	}
	if (convention->way != WAY_NONE)
		die_of_contradiction(
		    batch_blame(batch, row, index), convention, wording);
	convention->line = batch_line(batch, row);
	if (way == WAY_AMBIGUOUS) {
		const enum way usual = type == TYPE_NUMBER ?
		    usual_way(table->dialect, cell) :
		    WAY_NONE;

		/* A decimal point is too common to make a live pipe wait. */
		way = usual != WAY_NONE && text_has(cell, '.') ?
		    WAY_NONE :
		    look_ahead(batch, ahead, type, &convention->line);
		convention->assumed = way == WAY_NONE;
		if (convention->assumed)
			way = usual;
	}
	if (way == WAY_NONE)
		die("%s can be read with %s or with %s, and no cell nearby says which; "
		    "give %s=%s or %s=%s",
		    batch_blame(batch, row, index), wording->habits[WAY_POINT],
		    wording->habits[WAY_COMMA], wording->option,
		    wording->choices[WAY_POINT], wording->option,
		    wording->choices[WAY_COMMA]);
	if (type == TYPE_NUMBER && !convention->assumed)
		column->seen |= SEEN_PROOF;
	convention->way = (unsigned char)way;
	remark("%s:%zu: column %s %s %s", table->source.name.text,
	    convention->line, SHOW(table->header.names[index]),
	    convention->assumed ? "is taken to have" : "has",
	    wording->habits[way]);
	return NULL;
}

static void
settle_type(struct table *table, struct batch *batch, struct ahead ahead)
{
	const struct trouble *const trouble = &batch->trouble;
	struct text cell = cell_text(batch, trouble->row, trouble->column);
	enum type type = type_of(table, cell);
	struct walk walk;

	if (type == TYPE_UNKNOWN) {
		walk_start(&walk, batch, ahead);
		type = walk_on(&walk, &cell) ? type_of(table, cell) :
					       TYPE_ALL_MISSING;
		parser_free(&walk.parser);
	}
	table->columns[trouble->column].rare_date = is_any_date(cell);
	table->columns[trouble->column].type = (unsigned char)type;
}

static const char *
settle_trouble(struct table *table, struct batch *batch, struct ahead ahead)
{
	const struct trouble trouble = batch->trouble;

	switch (trouble.kind) {
	case TROUBLE_NUMBER:
		return settle_convention(table, batch, ahead, TYPE_NUMBER);
	case TROUBLE_DATE:
		return settle_convention(table, batch, ahead, TYPE_DATE);
	case TROUBLE_SEEN:
		table->columns[trouble.column].seen |=
		    (unsigned char)trouble.seen;
		break;
	case TROUBLE_TYPE:
		settle_type(table, batch, ahead);
		break;
	case TROUBLE_WARNING:
		warning("%s %s",
		    batch_blame(batch, trouble.row, trouble.column),
		    trouble.why);
		table->warned_of_marks = true;
		break;
	case TROUBLE_BAD_ROW:
		return trouble.why;
	case TROUBLE_ERROR:
		die("%s %s", batch_blame(batch, trouble.row, trouble.column),
		    trouble.why);
	}
	return NULL;
}

const char *
settle(struct table *table, struct batch *batch, struct ahead ahead)
{
	const char *const why = settle_trouble(table, batch, ahead);

	/* After the change, so that a map that began before it is stale. */
	if (why == NULL)
		table->version++;
	return why;
}

void
warn_of_assumptions(const struct table *table)
{
	for (size_t i = 0; i < table->header.count; i++) {
		const struct column *const column = &table->columns[i];

		if (column->decimal.assumed && column->seen == SEEN_WHOLE)
			warning(
			    "%s:%zu: column %s has only whole numbers and ones "
			    "like 1.234, read with a decimal point; give "
			    "--decimal=comma if those are thousands, else "
			    "--decimal=point",
			    table->source.name.text, column->decimal.line,
			    SHOW(table->header.names[i]));
	}
}

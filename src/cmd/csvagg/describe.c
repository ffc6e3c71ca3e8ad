/*
 * --describe writes a row of facts about each column.
 *
 * No cell may stop it, so it cannot use the column readers, which refuse a cell
 * that breaks the column's convention. Instead it reads every number under both
 * decimal marks and every date in both orders, and in the end reports the
 * reading that suited every cell.
 */

#include "cmd/csvagg/csvagg.h"
#include "csv/column/convention.h"
#include "lib/base/memory.h"
#include "lib/date/date_parse.h"
#include "lib/stat/sum.h"
#include "lib/value/missing.h"
#include "query/agg/library.h"
#include "query/check/checks.h"

#define MAX_DISTINCT 10000

/* A column's values under one convention. */
struct interpretation {
	bool ruled_out; /* by a cell or by an option */
	struct value min, max;
	struct sum sum;
};

static struct column_facts {
	size_t filled, missing;
	enum type type;      /* of all the filled cells so far */
	struct text example; /* a copy */
	bool example_is_text;
	struct keyset distinct; /* stops growing once it is past the limit */
	struct interpretation ways[2]; /* first_convention, and the other */
	struct text ambiguous; /* the first cell on which the two ways differ */
	struct text currency;  /* the first that was seen */
} * facts;

static int
compare_alike(const struct value *a, const struct value *b)
{
	return a->type == TYPE_DATE ? date_compare(a->date, b->date) :
				      wide_compare(a->number, b->number);
}

/* Returns NO_VALUE if the cell cannot be read in that way. */
static struct value
read_cell(struct column_facts *f, struct text cell, bool second, bool *matters)
{
	struct numeral numeral;
	struct date date;

	if (f->type == TYPE_DATE)
		return date_parse(cell, second, &date, matters) ?
		    value_of_date(date) :
		    NO_VALUE;
	*matters = true;
	if (!numeral_parse(cell, second ? ',' : '.', &numeral))
		return NO_VALUE;
	*matters = numeral.marked;
	if (f->currency.len == 0 && numeral.currency.len > 0)
		f->currency = text_copy(numeral.currency);
	if (numeral.currency.len > 0 &&
	    !text_equal(numeral.currency, f->currency))
		return NO_VALUE;
	return value_of_wide(wide_of(number_from_numeral(&numeral)));
}

static void
add_value(struct column_facts *f, struct text cell)
{
	struct value value = NO_VALUE;
	bool matters = true;

	for (size_t i = 0; i < LENGTH(f->ways); i++) {
		struct interpretation *const way = &f->ways[i];
		const struct value other = value;

		if (!way->ruled_out && matters)
			value = read_cell(f, cell, i == 1, &matters);
		if ((way->ruled_out |= value.type == TYPE_NONE))
			continue;
		if (other.type != TYPE_NONE && f->ambiguous.len == 0 &&
		    compare_alike(&value, &other) != 0)
			f->ambiguous = text_copy(cell);
		if (f->filled == 1 || compare_alike(&value, &way->min) < 0)
			way->min = value;
		if (f->filled == 1 || compare_alike(&value, &way->max) > 0)
			way->max = value;
		if (value.type == TYPE_NUMBER)
			sum_add_wide(&way->sum, value.number);
	}
}

/* Rules out the convention that --decimal or --date-order excludes. */
static void
heed_options(struct column_facts *f, const struct column *column)
{
	const struct column_convention *const known =
	    f->type == TYPE_DATE ? &column->order : &column->decimal;

	if (known->line == 0 && is_decisive(known->convention))
		f->ways[known->convention == first_convention(f->type)]
		    .ruled_out = true;
}

static void
add_cell(const struct table *table, size_t column, struct text cell)
{
	struct column_facts *const f = &facts[column];

	if (is_missing(cell, &table->options->missing)) {
		f->missing++;
		return;
	}
	if (f->distinct.count <= MAX_DISTINCT)
		keyset_add(&f->distinct, cell, keyset_hash(cell));
	f->filled++;
	if (f->example_is_text)
		return;
	const enum type type =
	    matches_date_format(cell) ? TYPE_DATE : type_of(table, cell);

	f->example_is_text = type == TYPE_TEXT;
	if (f->filled == 1 || f->example_is_text)
		f->example = text_copy(cell);
	f->type = f->filled == 1 || type == f->type ? type : TYPE_TEXT;
	if (f->type == TYPE_TEXT)
		return;
	if (f->filled == 1)
		heed_options(f, &table->columns[column]);
	add_value(f, cell);
}

/* The commit does all the work, so that a sum's order is that of the input. */
static bool
map(void *context, struct batch *batch, void *scratch)
{
	(void)context;
	(void)batch;
	(void)scratch;
	return true;
}

static bool
commit(void *context, struct batch *batch, void *scratch)
{
	(void)scratch;
	checks_rows(context, &(struct checked_rows){ batch });
	for (size_t c = 0; c < batch->table->header.count; c++)
		for (size_t i = 0; i < batch->count; i++)
			add_cell(batch->table, c,
			    cell_text(batch, batch->selected[i], c));
	return true;
}

/* Returns the way to read the column, or warns and returns NULL. */
static const struct interpretation *
choose_way(const struct table *table, size_t column)
{
	const struct column_facts *const f = &facts[column];
	const bool dates = f->type == TYPE_DATE;
	const struct text name = table->header.names[column];

	if (f->ways[0].ruled_out && f->ways[1].ruled_out) {
		warning("column \"%s\" mixes %s, so its figures are left empty",
		    SHOW(name),
		    dates ? "day-first and month-first dates" :
			    "decimal marks or currencies");
		return NULL;
	}
	if (f->ways[0].ruled_out || f->ways[1].ruled_out ||
	    f->ambiguous.len == 0)
		return &f->ways[f->ways[0].ruled_out];
	const enum convention mark = dates ?
	    CONVENTION_NONE :
	    default_decimal_mark(table->dialect, f->ambiguous);

	if (mark != CONVENTION_NONE)
		return &f->ways[mark == CONVENTION_COMMA];
	warning(
	    "\"%s\" in column \"%s\" can be read in two ways, so its figures are left empty; give %s",
	    SHOW(f->ambiguous), SHOW(name),
	    dates ? "--date-order" : "--decimal");
	return NULL;
}

static void
write_facts(struct report_rows *rows, const struct table *table, size_t column)
{
	static const char *const types[] = { [TYPE_NONE] = "empty",
		[TYPE_NUMBER] = "number",
		[TYPE_DATE] = "date",
		[TYPE_TEXT] = "text" };
	const struct column_facts *const f = &facts[column];
	const struct interpretation *const way =
	    f->type == TYPE_NUMBER || f->type == TYPE_DATE ?
	    choose_way(table, column) :
	    NULL;
	struct rational room;
	const struct value cells[] = {
		value_of_text(table->header.names[column]),
		value_of_text(text_of(types[f->type])),
		value_of_count(f->filled),
		value_of_count(f->missing),
		f->distinct.count <= MAX_DISTINCT ?
		    value_of_count(f->distinct.count) :
		    NO_VALUE,
		way != NULL ? way->min : NO_VALUE,
		way != NULL ? way->max : NO_VALUE,
		way != NULL && f->type == TYPE_NUMBER ?
		    quotient_value(
			sum_total(&way->sum), wide_exact(f->filled, 0), &room) :
		    NO_VALUE,
		f->filled > 0 ? value_of_text(f->example) : NO_VALUE,
	};
	const size_t first_figure = 5;

	for (size_t i = 0; i < LENGTH(cells); i++)
		report_cell(rows, cells[i],
		    i >= first_figure ? ROUND_HALF_AWAY : ROUND_NOT, false);
	report_end_row(rows);
}

void
describe_input(struct words files)
{
	static const char *const headings[] = { "column", "type", "filled",
		"missing", "distinct", "min", "max", "mean", "example" };
	static struct table table;
	struct report_rows rows = { 0 };

	open_input(&table, files, bind_all_columns, NULL);
	struct checks *const checks = checks_for(
	    (struct check_subject){ .table = &table, .uses_totals = true });
	const struct tool tool = { map, commit, .context = checks,
		.checks = checks };

	facts = allocate(table.header.count, sizeof(*facts));
	run_tool(&table, &tool);
	checks_finish(checks);
	for (size_t i = 0; i < LENGTH(headings); i++)
		report_heading(text_of(headings[i]));
	report_start(false);
	for (size_t i = 0; i < table.header.count; i++)
		write_facts(&rows, &table, i);
	report_flush(&rows);
	report_finish();
}

#include "csv/column/infer.h"
#include "csv/column/convention.h"
#include "lib/base/doubt.h"

struct wording {
	const char *option, *choices[WAY_COMMA + 1], *habits[WAY_COMMA + 1];
};

static const struct wording of_numbers = { "--decimal",
	{ "", "point", "comma" },
	{ "", "a decimal point", "a decimal comma" } };
static const struct wording of_dates = { "--date-order", { "", "dmy", "mdy" },
	{ "", "the day first", "the month first" } };

/* A trouble with a number or a date, and what it concerns. */
struct dilemma {
	struct batch *batch;
	size_t row, column, place;
	enum type type;
	struct text cell;
	struct convention *convention;
	struct scout *scout;
	const struct wording *wording;
};

struct decision {
	enum way way;
	size_t line;
	bool assumed, followed, doubtful;
};

void
settler_start(struct settler *settler, struct table *table)
{
	settler->table = table;
	settler->rows_seen = 0;
	for (enum question i = 0; i < QUESTION_COUNT; i++)
		scout_start(&settler->scouts[i], table, i);
}

void
settler_see(struct settler *settler, struct batch *batch, size_t end)
{
	for (;
	     settler->rows_seen < MIN(batch->first_row + end, EARLY_ROW_COUNT);
	     settler->rows_seen++) {
		const size_t row = settler->rows_seen - batch->first_row;

		scout_see_row(&settler->scouts[ASK_DECIMAL_MARK], batch, row);
		scout_see_row(&settler->scouts[ASK_DATE_ORDER], batch, row);
	}
}

static struct dilemma
dilemma_of(struct settler *settler, struct batch *batch, struct trouble trouble)
{
	struct column *const column = &settler->table->columns[trouble.column];
	const bool number = trouble.kind == TROUBLE_NUMBER;

	return (struct dilemma){ .batch = batch,
		.row = trouble.row,
		.column = trouble.column,
		.place = settler->table->places[trouble.column],
		.type = number ? TYPE_NUMBER : TYPE_DATE,
		.cell = cell_text(batch, trouble.row, trouble.column),
		.convention = number ? &column->decimal : &column->order,
		.scout = &settler->scouts[number ? ASK_DECIMAL_MARK :
						   ASK_DATE_ORDER],
		.wording = number ? &of_numbers : &of_dates };
}

/* By the column's own cells, else the other columns, else the separator. */
static struct decision
decide_ambiguous(const struct dilemma *d, struct ahead ahead)
{
	const struct dialect dialect = d->batch->table->dialect;
	const enum way usual =
	    d->type == TYPE_NUMBER ? usual_way(dialect, d->cell) : WAY_NONE;
	const size_t so_far =
	    MIN(d->batch->first_row + d->row + 1, EARLY_ROW_COUNT);
	const size_t line = batch_line(d->batch, d->row);

	/* A decimal point is too common to make a live pipe wait. */
	if (usual != WAY_NONE && text_has(d->cell, '.') &&
	    scout_agreed_way(d->scout, so_far) != WAY_COMMA)
		return (struct decision){ usual, line, .assumed = true };
	const struct answer own =
	    scout_ask(d->scout, d->batch, d->row, d->place, ahead);

	if (own.line > 0)
		return (struct decision){ own.way, own.line };
	const enum way agreed = scout_agreed_way(d->scout,
	    usual == WAY_NONE      ? NONE :
		usual == WAY_POINT ? so_far :
				     EARLY_ROW_COUNT);

	if (agreed == WAY_NONE)
		return (struct decision){ usual, line, .assumed = true };
	return (struct decision){ agreed, line, .assumed = true,
		.followed = true,
		.doubtful = agreed == WAY_COMMA && usual == WAY_POINT &&
		    dialect_family(dialect) == ',' };
}

static struct decision
decide(const struct dilemma *d, enum way way, struct ahead ahead)
{
	if (way == WAY_AMBIGUOUS)
		return decide_ambiguous(d, ahead);
	scout_see_cell(d->scout, d->batch, d->row, d->place);
	return (struct decision){ way, batch_line(d->batch, d->row) };
}

static void
adopt(struct table *table, const struct dilemma *d, struct decision decision)
{
	if (d->type == TYPE_NUMBER && (!decision.assumed || decision.followed))
		table->columns[d->column].seen |= SEEN_PROOF;
	d->convention->line = decision.line;
	d->convention->assumed = decision.assumed;
	d->convention->way = (unsigned char)decision.way;
	remark("%s:%zu: column %s %s %s%s", table->source.name.text,
	    decision.line, SHOW(table->header.names[d->column]),
	    decision.assumed ? "is taken to have" : "has",
	    d->wording->habits[decision.way],
	    decision.followed ? ", as other columns have" : "");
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

static bool
settle_convention(
    struct settler *settler, struct batch *batch, struct ahead ahead)
{
	const struct dilemma d = dilemma_of(settler, batch, batch->trouble);
	const struct wording *const wording = d.wording;
	const enum way way = ways_to_read(d.type, d.cell);

	if (way == WAY_NONE && d.type == TYPE_DATE && looks_like_serial(d.cell))
		die("%s looks like a spreadsheet's serial number for a date; if it "
		    "is one, give --date-format=excel",
		    batch_blame(batch, d.row, d.column));
	if (way == WAY_NONE)
		return false;
	if (d.convention->way != WAY_NONE)
		die_of_contradiction(
		    batch_blame(batch, d.row, d.column), d.convention, wording);
	const struct decision decision = decide(&d, way, ahead);

	if (decision.way == WAY_NONE)
		die("%s can be read with %s or with %s, and no cell nearby says which; "
		    "give %s=%s or %s=%s",
		    batch_blame(batch, d.row, d.column),
		    wording->habits[WAY_POINT], wording->habits[WAY_COMMA],
		    wording->option, wording->choices[WAY_POINT],
		    wording->option, wording->choices[WAY_COMMA]);
	if (decision.doubtful)
		doubt(DOUBT_DECIMAL_MARK,
		    "%s is read with a decimal comma, as other columns have, though "
		    "commas separate the cells",
		    batch_blame(batch, d.row, d.column));
	adopt(settler->table, &d, decision);
	return true;
}

static void
settle_type(struct settler *settler, struct batch *batch,
    struct trouble trouble, struct ahead ahead)
{
	struct scout *const scout = &settler->scouts[ASK_TYPE];
	struct column *const column = &settler->table->columns[trouble.column];
	const size_t place = settler->table->places[trouble.column];

	scout_see_cell(scout, batch, trouble.row, place);
	const struct answer answer =
	    scout_ask(scout, batch, trouble.row, place, ahead);

	column->rare_date = answer.rare_date;
	column->type =
	    (unsigned char)(answer.line > 0 ? answer.type : TYPE_ALL_MISSING);
}

static bool
settle_trouble(struct settler *settler, struct batch *batch, struct ahead ahead)
{
	const struct trouble trouble = batch->trouble;
	struct table *const table = settler->table;

	switch (trouble.kind) {
	case TROUBLE_NUMBER:
	case TROUBLE_DATE:
		return settle_convention(settler, batch, ahead);
	case TROUBLE_SEEN:
		table->columns[trouble.column].seen |=
		    (unsigned char)trouble.seen;
		break;
	case TROUBLE_TYPE:
		settle_type(settler, batch, trouble, ahead);
		break;
	case TROUBLE_NO_VALUE:
	case TROUBLE_BAD_ROW:
		return false;
	case TROUBLE_ERROR:
		die("%s %s", batch_blame(batch, trouble.row, trouble.column),
		    trouble.why);
	}
	return true;
}

bool
settle(struct settler *settler, struct batch *batch, struct ahead ahead)
{
	settler_see(settler, batch, batch->trouble.row + 1);
	if (!settle_trouble(settler, batch, ahead))
		return false;

	/* After the change, so that a map that began before it is stale. */
	settler->table->version++;
	return true;
}

static void
settle_if_plain(
    struct settler *settler, const struct dilemma *d, struct ahead ahead)
{
	const enum way way = ways_to_read(d->type, d->cell);

	if (way == WAY_NONE || d->convention->way != WAY_NONE)
		return;
	const struct decision decision = decide(d, way, ahead);

	if (decision.way != WAY_NONE &&
	    (!decision.doubtful || has_doubted(DOUBT_DECIMAL_MARK)))
		adopt(settler->table, d, decision);
}

void
settle_deferred(
    struct settler *settler, struct batch *batch, struct ahead ahead)
{
	const struct trouble *const troubles = buffer_items(&batch->deferred);

	for (size_t i = 0; i < batch->deferred.len / sizeof(*troubles); i++) {
		batch->trouble = troubles[i];
		if (troubles[i].kind == TROUBLE_NUMBER ||
		    troubles[i].kind == TROUBLE_DATE) {
			const struct dilemma d =
			    dilemma_of(settler, batch, troubles[i]);

			settle_if_plain(settler, &d, ahead);
		} else
			settle_trouble(settler, batch, ahead);
	}
	batch->deferred.len = 0;
	settler->table->version++;
}

void
doubt_assumptions(const struct settler *settler)
{
	const struct table *const table = settler->table;
	const struct scout *const scout = &settler->scouts[ASK_DECIMAL_MARK];
	const bool commas =
	    scout_agreed_way(scout, EARLY_ROW_COUNT) == WAY_COMMA;

	for (size_t i = 0; i < table->header.count; i++) {
		const struct column *const column = &table->columns[i];

		if (column->decimal.assumed &&
		    column->decimal.way == WAY_POINT &&
		    (commas || column->seen == SEEN_WHOLE))
			doubt(DOUBT_DECIMAL_MARK,
			    "%s:%zu: column %s was read with a decimal point, but %s",
			    table->source.name.text, column->decimal.line,
			    SHOW(table->header.names[i]),
			    commas ?
				"other columns have a decimal comma" :
				"it has only whole numbers and ones like 1.234, which may be thousands");
	}
}

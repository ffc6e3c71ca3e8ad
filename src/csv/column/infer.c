/* Turns cell errors into knowledge of a column's convention or type. */

#include "csv/column/infer.h"

/* How messages name each convention, and the option that states it. */
static const struct {
	const char *phrase, *option, *choice;
} wording[] = {
	[CONVENTION_POINT] = { "a decimal point", "--decimal", "point" },
	[CONVENTION_COMMA] = { "a decimal comma", "--decimal", "comma" },
	[CONVENTION_DMY] = { "the day first", "--date-order", "dmy" },
	[CONVENTION_MDY] = { "the month first", "--date-order", "mdy" },
};

/* A cell that a map could not read as a number or a date. */
struct failed_cell {
	struct batch *batch;
	size_t row, column, field;
	enum type type;
	struct text cell;
	struct column_convention *known;
	struct lookahead *lookahead;
};

struct decision {
	enum convention convention;
	size_t line;
	bool assumed;  /* no cell of the column proved it */
	bool followed; /* it was taken from other columns */
	bool doubtful; /* a decimal comma, despite a comma separator */
};

void
inference_start(struct inference *inf, struct table *table)
{
	inf->table = table;
	inf->rows_seen = 0;
	table->early_mark = CONVENTION_NONE;
	for (enum question i = 0; i < QUESTION_COUNT; i++)
		lookahead_start(&inf->lookaheads[i], table, i);
}

void
inference_see(struct inference *inf, struct batch *batch, size_t end)
{
	struct lookahead *const marks = &inf->lookaheads[ASK_DECIMAL_MARK];
	const size_t limit = MIN(batch->first_row + end, EARLY_ROW_COUNT);

	for (; inf->rows_seen < limit; inf->rows_seen++) {
		const size_t row = inf->rows_seen - batch->first_row;

		lookahead_see_row(marks, batch, row);
		lookahead_see_row(&inf->lookaheads[ASK_DATE_ORDER], batch, row);
	}
	inf->table->early_mark =
	    evidence_agreed(&marks->evidence, EARLY_ROW_COUNT);
}

static struct failed_cell
failed_cell_of(
    struct inference *inf, struct batch *batch, struct cell_error error)
{
	struct column *const column = &inf->table->columns[error.column];
	const bool number = error.kind == CELL_BAD_NUMBER;
	const enum question ask = number ? ASK_DECIMAL_MARK : ASK_DATE_ORDER;

	return (struct failed_cell){ .batch = batch,
		.row = error.row,
		.column = error.column,
		.field = inf->table->fields[error.column],
		.type = number ? TYPE_NUMBER : TYPE_DATE,
		.cell = cell_text(batch, error.row, error.column),
		.known = number ? &column->decimal : &column->order,
		.lookahead = &inf->lookaheads[ask] };
}

/* Applies the rule of evidence.h, reading ahead only if worth the wait. */
static struct decision
decide_ambiguous(const struct failed_cell *c, struct block_chain blocks)
{
	const struct evidence *const evidence = &c->lookahead->evidence;
	const enum convention usual = c->type == TYPE_NUMBER ?
	    default_decimal_mark(evidence->dialect, c->cell) :
	    CONVENTION_NONE;
	const size_t so_far =
	    MIN(c->batch->first_row + c->row + 1, EARLY_ROW_COUNT);
	const size_t line = batch_line(c->batch, c->row);

	/* A decimal point is too common to make a live pipe wait. */
	if (usual != CONVENTION_NONE && text_has(c->cell, '.') &&
	    evidence_agreed(evidence, so_far) != CONVENTION_COMMA)
		return (struct decision){ usual, line, .assumed = true };
	const struct answer own =
	    lookahead_ask(c->lookahead, c->batch, c->row, c->field, blocks);

	/* The firmer the default, the fewer rows may overrule it. */
	const size_t rows = usual == CONVENTION_NONE ? NONE :
	    usual == CONVENTION_POINT                ? so_far :
						       EARLY_ROW_COUNT;
	const enum convention found =
	    evidence_reading(evidence, c->field, c->cell, rows);

	if (own.line > 0)
		return (struct decision){ found, own.line };
	return (struct decision){ found, line, .assumed = true,
		.followed = evidence_agreed(evidence, rows) != CONVENTION_NONE,
		.doubtful = found == CONVENTION_COMMA &&
		    usual == CONVENTION_POINT &&
		    dialect_family(evidence->dialect) == ',' };
}

static struct decision
decide(const struct failed_cell *c, enum convention convention,
    struct block_chain blocks)
{
	if (convention == CONVENTION_AMBIGUOUS)
		return decide_ambiguous(c, blocks);
	lookahead_see_cell(c->lookahead, c->batch, c->row, c->field);
	return (struct decision){ convention, batch_line(c->batch, c->row) };
}

static void
adopt(
    struct table *table, const struct failed_cell *c, struct decision decision)
{
	if (c->type == TYPE_NUMBER && (!decision.assumed || decision.followed))
		table->columns[c->column].seen |= SEEN_PROOF;
	if (decision.doubtful && table->doubtful_comma == NULL)
		table->doubtful_comma =
		    batch_keep_location(c->batch, c->row, c->column);
	c->known->line = decision.line;
	c->known->assumed = decision.assumed;
	c->known->convention = (unsigned char)decision.convention;
	remark("%s:%zu: column %s %s %s%s", table->source.name.text,
	    decision.line, SHOW(table->header.names[c->column]),
	    decision.assumed ? "is taken to have" : "has",
	    wording[decision.convention].phrase,
	    decision.followed ? ", as other columns have" : "");
}

static _Noreturn void
die_of_contradiction(
    const char *location, const struct column_convention *known)
{
	const enum convention convention = known->convention;
	const enum convention other = other_convention(convention);

	if (known->line == 0)
		die("%s can be read only with %s, against %s=%s; correct the cell or "
		    "the option",
		    location, wording[other].phrase, wording[convention].option,
		    wording[convention].choice);
	die("%s can be read only with %s, but line %zu %s %s; correct one of them, "
	    "or state the column's convention with %s",
	    location, wording[other].phrase, known->line,
	    known->assumed ? "was read with" : "has",
	    wording[convention].phrase, wording[other].option);
}

static bool
infer_convention(
    struct inference *inf, struct batch *batch, struct block_chain blocks)
{
	const struct failed_cell c = failed_cell_of(inf, batch, batch->error);
	const enum convention one = first_convention(c.type),
			      other = other_convention(one);
	const enum convention convention = cell_convention(c.type, c.cell);

	if (convention == CONVENTION_NONE && c.type == TYPE_DATE &&
	    looks_like_serial(c.cell))
		die("%s looks like a spreadsheet's serial number for a date; if it "
		    "is one, give --date-format=excel",
		    batch_location(batch, c.row, c.column));
	if (convention == CONVENTION_NONE)
		return false;
	if (c.known->convention != CONVENTION_NONE)
		die_of_contradiction(
		    batch_location(batch, c.row, c.column), c.known);
	const struct decision decision = decide(&c, convention, blocks);

	if (decision.convention == CONVENTION_NONE)
		die("%s can be read with %s or with %s, and no cell nearby says which; "
		    "give %s=%s or %s=%s",
		    batch_location(batch, c.row, c.column), wording[one].phrase,
		    wording[other].phrase, wording[one].option,
		    wording[one].choice, wording[other].option,
		    wording[other].choice);

	adopt(inf->table, &c, decision);
	return true;
}

static void
infer_type(struct inference *inf, struct batch *batch, struct cell_error error,
    struct block_chain blocks)
{
	struct lookahead *const lookahead = &inf->lookaheads[ASK_TYPE];
	struct column *const column = &inf->table->columns[error.column];
	const size_t field = inf->table->fields[error.column];

	lookahead_see_cell(lookahead, batch, error.row, field);
	const struct answer answer =
	    lookahead_ask(lookahead, batch, error.row, field, blocks);

	column->rare_date = answer.rare_date;
	column->all_missing = answer.line == 0;
	column->type = (unsigned char)answer.type;
}

static bool
infer_from_error(
    struct inference *inf, struct batch *batch, struct block_chain blocks)
{
	const struct cell_error error = batch->error;
	struct table *const table = inf->table;

	switch (error.kind) {
	case CELL_BAD_NUMBER:
	case CELL_BAD_DATE:
		return infer_convention(inf, batch, blocks);
	case CELL_NEW_EVIDENCE:
		table->columns[error.column].seen |= (unsigned char)error.seen;
		break;
	case CELL_NEEDS_TYPE:
		infer_type(inf, batch, error, blocks);
		break;
	case CELL_NOT_A_VALUE:
	case CELL_BAD_ROW:
		return false;
	case CELL_FATAL:
		die("%s %s", batch_location(batch, error.row, error.column),
		    error.why);
	}
	return true;
}

bool
infer(struct inference *inf, struct batch *batch, struct block_chain blocks)
{
	inference_see(inf, batch, batch->error.row + 1);
	if (!infer_from_error(inf, batch, blocks))
		return false;

	/* After the change, so that a map that began before it is stale. */
	inf->table->version++;
	return true;
}

/* As infer_convention, but does nothing where that would report an error. */
static void
infer_if_clear(struct inference *inf, const struct failed_cell *c,
    struct block_chain blocks)
{
	const enum convention convention = cell_convention(c->type, c->cell);

	if (convention == CONVENTION_NONE ||
	    c->known->convention != CONVENTION_NONE)
		return;
	const struct decision decision = decide(c, convention, blocks);

	if (decision.convention != CONVENTION_NONE)
		adopt(inf->table, c, decision);
}

void
infer_deferred(
    struct inference *inf, struct batch *batch, struct block_chain blocks)
{
	const struct cell_error *const errors = buffer_items(&batch->deferred);

	for (size_t i = 0; i < batch->deferred.len / sizeof(*errors); i++) {
		batch->error = errors[i];
		if (errors[i].kind == CELL_BAD_NUMBER ||
		    errors[i].kind == CELL_BAD_DATE) {
			const struct failed_cell c =
			    failed_cell_of(inf, batch, errors[i]);

			infer_if_clear(inf, &c, blocks);
		} else
			infer_from_error(inf, batch, blocks);
	}
	batch->deferred.len = 0;
	inf->table->version++;
}

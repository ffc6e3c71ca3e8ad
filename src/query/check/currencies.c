/* The check for a figure that adds amounts in different currencies. */

#include "csv/column/values.h"
#include "lib/base/memory.h"
#include "lib/number/currency.h"
#include "query/check/checks.h"
#include "query/expr/program.h"

/* The first currency in one column of one group. */
struct first_currency {
	uint32_t hash; /* from hash_affixes; 0 while there is none */
	uint32_t id;   /* in `known` */
};

struct currencies {
	size_t *columns, count;        /* those whose cells are added up */
	struct first_currency *firsts; /* by group, and then by column */
	size_t capacity;
	struct keyset known;
};

static void
watch_column(struct currencies *s, size_t column)
{
	s->columns = reallocate(s->columns, s->count + 1, sizeof(*s->columns));
	s->columns[s->count++] = column;
}

static bool
start(void *state, const struct check_subject *subject)
{
	const struct program *const program = subject->program;
	struct currencies *const s = state;

	for (size_t i = 0; subject->added != NULL && i < subject->added->count;
	     i++)
		watch_column(s, subject->added->items[i].column);
	for (size_t i = 0; program != NULL && i < program->count; i++) {
		const struct node *const node = &program->nodes[i];

		if (node->kind == NODE_CALL && node->function->adds_rows &&
		    node_at(program, node->arguments[0])->kind == NODE_COLUMN)
			watch_column(s, node->column);
	}
	return s->count > 0;
}

/*
 * Hashes what is not part of the number. That is quicker than parsing the cell.
 */
static uint32_t
hash_affixes(struct text cell)
{
	uint32_t hash = 0;

	for (size_t i = 0; i < cell.len; i++)
		if ((unsigned char)cell.data[i] > '9' || cell.data[i] == '$')
			hash = hash * 257 + (unsigned char)cell.data[i];
	return hash;
}

static void
check_cell(struct currencies *s, struct first_currency *first,
    struct batch *batch, size_t row, size_t column)
{
	const struct text cell = cell_text(batch, row, column);
	const uint32_t hash = hash_affixes(cell);
	struct numeral numeral;

	if (hash == 0 || hash == first->hash ||
	    !(numeral_parse_any(cell, '.', &numeral) ||
		numeral_parse_any(cell, ',', &numeral)) ||
	    numeral.currency.len == 0)
		return;
	if (first->hash == 0)
		*first = (struct first_currency){ hash,
			keyset_add(&s->known, numeral.currency,
			    keyset_hash(numeral.currency)) };
	else if (!may_be_same_currency(
		     numeral.currency, keyset_key(&s->known, first->id)))
		doubt_at_row(batch, row, DOUBT_CURRENCIES,
		    "%s is added to amounts in %s, and currencies are not converted",
		    batch_location(batch, row, column),
		    SHOW(keyset_key(&s->known, first->id)));
}

static void
check_rows(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	struct currencies *const s = state;
	struct batch *const batch = rows->batch;

	if (!batch->has_currency)
		return;
	ENLARGE(
	    s->firsts, s->capacity, groups_count(subject->groups) * s->count);
	for (size_t i = 0; i < batch->count && !has_doubted(DOUBT_CURRENCIES);
	     i++)
		for (size_t c = 0, row = batch->selected[i]; c < s->count; c++)
			check_cell(s,
			    &s->firsts[rows->groups[i] * s->count + c], batch,
			    row, s->columns[c]);
}

const struct check currency_check = { sizeof(struct currencies), start,
	check_rows };

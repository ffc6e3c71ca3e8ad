#include "cell/values.h"
#include "base/memory.h"
#include "cell/convention.h"
#include "value/date_parse.h"

/*
 * Surveying every row for dates would slow clean files. The limit is safe, as a
 * date that is left unsettled is an error; a number would get a default.
 */
#define SURVEYED_ROWS 100000

/* Keeps the days of years 0 to 9999 clear of MEMO_MISS. */
#define DAY_BIAS 1000000

static enum way
way_of(const struct batch *batch, size_t column, enum type type)
{
	const struct column *const known = &batch->table->columns[column];

	return type == TYPE_NUMBER ? known->decimal.way : known->order.way;
}

/* Whether the fast readers may be used. They know no --na word. */
static bool
can_parse_fast(const struct table *table)
{
	return table->kernels->read_numbers != NULL &&
	    !table->missing_looks_real;
}

/* For a cell that did not parse: true if it is to count as missing. */
static bool
count_as_missing(struct batch *batch, size_t row, size_t column, enum type type,
    enum strictness strictness)
{
	if (strictness == LENIENT &&
	    ways_to_read(type, cell_text(batch, row, column)) == WAY_NONE)
		return true;
	return batch_trouble(batch,
	    type == TYPE_NUMBER ? TROUBLE_NUMBER : TROUBLE_DATE, row, column,
	    NULL);
}

INLINE bool
parse_number(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct number *number)
{
	const enum way way = way_of(batch, column, TYPE_NUMBER);
	const struct text cell = cell_text(batch, row, column);
	struct numeral numeral;

	if (can_parse_fast(batch->table) &&
	    number_parse_simple(cell, decimal_mark(way), number) &&
	    (way != WAY_NONE || number->scale == 0))
		return true;
	*number = (struct number){ .kind = NUMBER_MISSING };
	if (is_missing(cell, &batch->table->options->missing))
		return true;
	if (!numeral_parse(cell, decimal_mark(way), &numeral) ||
	    (way == WAY_NONE && numeral.marked))
		return count_as_missing(
		    batch, row, column, TYPE_NUMBER, strictness);
	*number = number_from_numeral(&numeral);
	return true;
}

/* Without a comma or semicolon to go by, 1.234 beside 900 may be 1234. */
static bool
watch_marks(struct batch *batch, size_t row, size_t column, unsigned seen,
    struct number number)
{
	const int64_t size = number.digits < 0 ? -number.digits : number.digits;
	const bool exact = number.kind == NUMBER_EXACT;
	const unsigned evidence =
	    exact && number.scale == 0 ? SEEN_WHOLE : SEEN_PROOF;

	if (number.kind == NUMBER_MISSING || (seen & evidence) != 0 ||
	    (exact && number.scale == 3 && size >= 1000 && size < 1000000))
		return true;
	batch_trouble(batch, TROUBLE_SEEN, row, column, NULL);
	batch->trouble.seen = evidence;
	return false;
}

bool
read_number(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct number *number)
{
	const unsigned seen = batch->table->columns[column].seen;

	return parse_number(batch, row, column, strictness, number) &&
	    (seen >= SEEN_PROOF ||
		watch_marks(batch, row, column, seen, *number));
}

/* A second try at the cells that were too long; says whether that was all. */
static bool
read_long_numbers(const struct batch *batch, size_t column, char mark,
    struct number *restrict numbers)
{
	const struct cursor cursor = cursor_on(batch, column);
	const uint32_t *const live = batch->live;
	bool all = true;

	for (size_t i = 0, count = batch->count; i < count; i++)
		if (numbers[i].kind == NUMBER_REFUSED)
			all &= number_parse_simple(
			    unquoted(raw_cell(cursor, live[i])), mark,
			    &numbers[i]);
	return all;
}

struct number *
read_numbers(struct batch *batch, size_t column, enum strictness strictness)
{
	const struct table *const table = batch->table;
	struct number *const numbers = batch_vector(batch, sizeof(*numbers));
	const unsigned seen = table->columns[column].seen;
	const enum way way = way_of(batch, column, TYPE_NUMBER);
	const char mark = (char)(way == WAY_NONE ? '\0' : decimal_mark(way));
	const bool fast = can_parse_fast(table);

	if (!fast ||
	    !(table->kernels->read_numbers(cursor_on(batch, column),
		  batch->live, batch->count, mark, batch->scan.quoted,
		  numbers) ||
		read_long_numbers(batch, column, mark, numbers)))
		for (size_t i = 0; i < batch->count; i++)
			if ((!fast || numbers[i].kind == NUMBER_REFUSED) &&
			    !parse_number(batch, batch->live[i], column,
				strictness, &numbers[i]))
				return NULL;
	for (size_t i = 0; seen < SEEN_PROOF && i < batch->count; i++)
		if (!watch_marks(
			batch, batch->live[i], column, seen, numbers[i]))
			return NULL;
	return numbers;
}

struct numeral
spelling_of(struct batch *batch, size_t row, size_t column)
{
	struct numeral numeral;

	numeral_parse(cell_text(batch, row, column),
	    decimal_mark(way_of(batch, column, TYPE_NUMBER)), &numeral);
	return numeral;
}

static NOINLINE bool
parse_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	const enum way way = way_of(batch, column, TYPE_DATE);
	const struct text cell = cell_text(batch, row, column);
	const bool missing = is_missing(cell, &batch->table->options->missing);
	bool order_matters;

	if (!missing &&
	    date_parse(cell, way == WAY_MDY, date, &order_matters) &&
	    (way != WAY_NONE || !order_matters))
		return true;
	*date = (struct date){ .grain = GRAIN_MISSING };
	return missing ||
	    count_as_missing(batch, row, column, TYPE_DATE, strictness);
}

/* Days recur, so each spelling of one is parsed once for each convention. */
static struct memo *
days_known(struct batch *batch, size_t column)
{
	struct memo **const memo =
	    &batch->days[way_of(batch, column, TYPE_DATE)];

	if (*memo == NULL)
		*memo = allocate(1, sizeof(struct memo));
	return *memo;
}

/* Another thread may have settled the column since the memo was chosen. */
INLINE void
remember_day(struct batch *batch, struct memo *memo, size_t row, size_t column,
    struct date date)
{
	if (date.grain == GRAIN_DAY && !memo_is_full(memo) &&
	    memo == days_known(batch, column))
		memo_add(memo, ended_cell(cursor_on(batch, column), row),
		    (uint32_t)(date.seconds / DAY_SECONDS + DAY_BIAS));
}

bool
read_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	const struct cursor cursor = cursor_on(batch, column);

	if (can_parse_fast(batch->table) &&
	    date_parse_simple(unquoted(raw_cell(cursor, row)), date))
		return true;
	struct memo *const memo = days_known(batch, column);
	const uint32_t known = memo_find(memo, ended_cell(cursor, row));

	if (known != MEMO_MISS)
		*date = date_of_day((int32_t)known - DAY_BIAS);
	else if (!parse_date(batch, row, column, strictness, date))
		return false;
	else
		remember_day(batch, memo, row, column, *date);
	return true;
}

static bool
read_times(struct batch *batch, size_t column, enum strictness strictness,
    struct date *restrict dates)
{
	const struct cursor cursor = cursor_on(batch, column);
	const uint32_t *const live = batch->live;

	for (size_t i = 0, count = batch->count; i < count; i++)
		if (unlikely(!date_parse_simple(
			unquoted(raw_cell(cursor, live[i])), &dates[i])) &&
		    !read_date(batch, live[i], column, strictness, &dates[i]))
			return false;
	return true;
}

struct date *
read_dates(struct batch *batch, size_t column, enum strictness strictness)
{
	struct date *const dates = batch_vector(batch, sizeof(*dates));
	uint32_t *const known = batch_vector(batch, sizeof(*known));
	struct memo *const memo = days_known(batch, column);
	const size_t count = batch->count;

	/* Times do not recur, so a column that has them is not looked up. */
	const bool timed = count > 0 &&
	    text_has(cell_text(batch, batch->live[0], column), ':');

	if (timed && can_parse_fast(batch->table))
		return read_times(batch, column, strictness, dates) ? dates :
								      NULL;
	batch_recall(batch, memo, column, known);
	for (size_t i = 0; i < count; i++)
		if (likely(known[i] != MEMO_MISS))
			dates[i] = date_of_day((int32_t)known[i] - DAY_BIAS);
		else if (read_date(batch, batch->live[i], column, strictness,
			     &dates[i]))
			remember_day(
			    batch, memo, batch->live[i], column, dates[i]);
		else
			return NULL;
	return dates;
}

/* A quick way to pass over the commonest cells that settle nothing. */
static bool
is_mute(enum type type, struct text cell)
{
	if (cell.len <= 8 && non_digits(digit_word(cell)) == 0)
		return true;
	if (type == TYPE_NUMBER)
		return !text_has_any(cell, ".,");
	return cell.len > 4 &&
	    (cell.data[2] == '.' ||
		non_digits(digit_word(text_head(cell, 4))) == 0);
}

static bool
may_hold_marks(const struct batch *batch)
{
	const size_t width = batch->table->file_header->count;
	const struct text last =
	    raw_row(batch, batch->live[batch->count - 1], width);
	const struct text rows = text_between(
	    raw_row(batch, batch->live[0], width).data, last.data + last.len);

	return text_has(rows, '.') ||
	    (dialect_family(batch->table->dialect) == ',' ?
		    batch->scan.special :
		    text_has(rows, ','));
}

bool
survey(struct batch *batch, size_t column, enum type type)
{
	if (way_of(batch, column, type) != WAY_NONE || batch->count == 0 ||
	    (type == TYPE_NUMBER && !may_hold_marks(batch)))
		return true;
	const struct cursor cursor = cursor_on(batch, column);

	for (size_t i = 0; i < batch->count &&
	     (type == TYPE_NUMBER ||
		 batch->first_row + batch->live[i] < SURVEYED_ROWS);
	     i++) {
		const struct text cell =
		    unquoted(raw_cell(cursor, batch->live[i]));

		if (is_mute(type, cell) ||
		    is_missing(cell, &batch->table->options->missing))
			continue;
		const enum way way = ways_to_read(type, cell);

		if (is_one_way(way))
			return count_as_missing(
			    batch, batch->live[i], column, type, STRICT);
	}
	return true;
}

bool
read_type(struct batch *batch, size_t column, enum strictness strictness,
    enum type *type)
{
	const enum type known = batch->table->columns[column].type;

	*type = known == TYPE_ALL_MISSING ? TYPE_UNKNOWN : known;
	for (size_t i = 0; *type == TYPE_UNKNOWN && i < batch->count; i++) {
		const size_t row = batch->live[i];
		const struct text cell = cell_text(batch, row, column);
		const enum type own = type_of(batch->table, cell);

		if (own == TYPE_TEXT && strictness == STRICT)
			return batch_trouble(batch, TROUBLE_BAD_ROW, row,
			    column, NEITHER_NUMBER_NOR_DATE);
		/* NA is missing among numbers but a name among names, so look
		 * ahead. */
		if (own != TYPE_UNKNOWN ||
		    (strictness == LENIENT && known == TYPE_UNKNOWN &&
			!is_blank(cell)))
			return batch_trouble(
			    batch, TROUBLE_TYPE, row, column, NULL);
	}
	return true;
}

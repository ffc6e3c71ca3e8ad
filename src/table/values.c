#include "table/values.h"
#include "base/memory.h"
#include "table/convention.h"
#include "value/date_parse.h"

/* Keeps the days of years 0 to 9999 clear of MEMO_MISS. */
#define DAY_BIAS 1000000

static enum way
way_of(const struct batch *batch, size_t column, enum type type)
{
	const struct column *const known = &batch->table->columns[column];

	return type == TYPE_NUMBER ? known->decimal.way : known->order.way;
}

/* For a cell that did not parse: true if it is to count as missing. */
static bool
excuse(struct batch *batch, size_t row, size_t column, enum type type,
    enum strictness strictness)
{
	if (strictness == LENIENT &&
	    ways_to_read(type, cell_text(batch, row, column)) == WAY_NONE)
		return true;
	return batch_trouble(batch,
	    type == TYPE_NUMBER ? TROUBLE_NUMBER : TROUBLE_DATE, row, column,
	    NULL);
}

static NOINLINE bool
parse_number(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct number *number)
{
	const enum way way = way_of(batch, column, TYPE_NUMBER);
	const struct text cell = cell_text(batch, row, column);
	struct numeral numeral;

	if (!batch->table->missing_looks_real &&
	    number_parse_simple(cell, decimal_mark(way), number) &&
	    (way != WAY_NONE || number->scale == 0))
		return true;
	*number = (struct number){ .kind = NUMBER_MISSING };
	if (is_missing(cell, &batch->table->options->missing))
		return true;
	if (!numeral_parse(cell, decimal_mark(way), &numeral) ||
	    (way == WAY_NONE && numeral.marked))
		return excuse(batch, row, column, TYPE_NUMBER, strictness);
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

/* Inlined for each kind of column, so that whole numbers pay for no mark. */
INLINE bool
parse_numbers(struct batch *batch, size_t column, enum strictness strictness,
    char mark, bool quoted, struct number *numbers)
{
	const struct cursor cursor = cursor_on(batch, column);
	const uint32_t *const live = batch->live;
	const size_t count = batch->count;

	for (size_t i = 0; i < count; i++) {
		const struct text raw = raw_cell(cursor, live[i]);

		if (unlikely(!number_parse_short(
			quoted ? unquoted(raw) : raw, mark, &numbers[i])) &&
		    !parse_number(
			batch, live[i], column, strictness, &numbers[i]))
			return false;
	}
	return true;
}

struct number *
read_numbers(struct batch *batch, size_t column, enum strictness strictness)
{
	struct number *const numbers = batch_vector(batch, sizeof(*numbers));
	const unsigned seen = batch->table->columns[column].seen;
	const enum way way = way_of(batch, column, TYPE_NUMBER);
	bool read = true;

	if (batch->table->missing_looks_real)
		for (size_t i = 0; read && i < batch->count; i++)
			read = parse_number(batch, batch->live[i], column,
			    strictness, &numbers[i]);
	else if (way != WAY_NONE)
		read = parse_numbers(batch, column, strictness,
		    decimal_mark(way), true, numbers);
	else if (batch->scan.quoted)
		read = parse_numbers(
		    batch, column, strictness, '\0', true, numbers);
	else
		read = parse_numbers(
		    batch, column, strictness, '\0', false, numbers);
	if (seen < SEEN_PROOF)
		for (size_t i = 0; read && i < batch->count; i++)
			read = watch_marks(
			    batch, batch->live[i], column, seen, numbers[i]);
	return read ? numbers : NULL;
}

struct numeral
spelling_of(struct batch *batch, size_t row, size_t column)
{
	struct numeral numeral;

	numeral_parse(cell_text(batch, row, column),
	    decimal_mark(way_of(batch, column, TYPE_NUMBER)), &numeral);
	return numeral;
}

/* Days recur, so each spelling of one is parsed once. */
static NOINLINE bool
parse_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	const enum way way = way_of(batch, column, TYPE_DATE);
	const struct text cell = cell_text(batch, row, column);
	bool order_matters;

	if (batch->days[way] == NULL)
		batch->days[way] = allocate(1, sizeof(struct memo));
	const uint32_t known = memo_find(batch->days[way], cell);

	if (known != MEMO_MISS) {
		*date = date_of_day((int32_t)known - DAY_BIAS);
		return true;
	}
	*date = (struct date){ .grain = GRAIN_MISSING };
	if (is_missing(cell, &batch->table->options->missing))
		return true;
	if (!date_parse(cell, way == WAY_SECOND, date, &order_matters) ||
	    (way == WAY_NONE && order_matters)) {
		*date = (struct date){ .grain = GRAIN_MISSING };
		return excuse(batch, row, column, TYPE_DATE, strictness);
	}
	if (date->grain == GRAIN_DAY)
		memo_add(batch->days[way], cell,
		    (uint32_t)(date->seconds / DAY_SECONDS + DAY_BIAS));
	return true;
}

bool
read_date(struct batch *batch, size_t row, size_t column,
    enum strictness strictness, struct date *date)
{
	return (!batch->table->missing_looks_real &&
		   date_parse_simple(cell_text(batch, row, column), date)) ||
	    parse_date(batch, row, column, strictness, date);
}

struct date *
read_dates(struct batch *batch, size_t column, enum strictness strictness)
{
	struct date *const dates = batch_vector(batch, sizeof(*dates));
	const struct cursor cursor = cursor_on(batch, column);
	const uint32_t *const live = batch->live;
	const size_t count = batch->count;
	const bool simple = !batch->table->missing_looks_real;

	for (size_t i = 0; i < count; i++)
		if (!(simple &&
			date_parse_simple(
			    unquoted(raw_cell(cursor, live[i])), &dates[i])) &&
		    !parse_date(batch, live[i], column, strictness, &dates[i]))
			return NULL;
	return dates;
}

/* Whole numbers say nothing, nor do dates that start with their year or dots.
 */
INLINE bool
is_mute(enum type type, struct text cell)
{
	if (type == TYPE_DATE)
		return (cell.data[4] == '-' && is_digit(cell.data[2]) &&
			   is_digit(cell.data[1])) ||
		    cell.data[2] == '.' || cell.len == 0;
	if (likely(cell.len <= 8))
		/* A comma differs from a point in one bit. */
		return bytes_equal(digit_word(cell) | BYTES(2), '.' ^ '0') == 0;
	return !text_has_any(cell, ".,");
}

INLINE bool
survey_as(struct batch *batch, size_t column, enum type type)
{
	const struct cursor cursor = cursor_on(batch, column);
	const uint32_t *const live = batch->live;
	const size_t count = batch->count;

	for (size_t i = 0; i < count; i++) {
		const struct text cell = unquoted(raw_cell(cursor, live[i]));

		if (likely(is_mute(type, cell)) ||
		    is_missing(cell, &batch->table->options->missing))
			continue;
		const enum way way = ways_to_read(type, cell);

		if (way == WAY_FIRST || way == WAY_SECOND)
			return excuse(batch, live[i], column, type, STRICT);
	}
	return true;
}

bool
survey(struct batch *batch, size_t column, enum type type)
{
	if (way_of(batch, column, type) != WAY_NONE)
		return true;
	return type == TYPE_DATE ? survey_as(batch, column, TYPE_DATE) :
				   survey_as(batch, column, TYPE_NUMBER);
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

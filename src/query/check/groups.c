/* The checks on the names of new groups. */

#include "lib/base/utf8.h"
#include "query/check/checks.h"

#define MAX_GROUPS_CHECKED_FOR_CASE 10000

static bool
is_summary(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->summary != NULL;
}

/* A summary copies a name such as 1,234 as it is, under its own separator. */
static void
check_names(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	const struct table *const table = subject->table;
	const struct list *const columns = &subject->groups->columns;
	const struct dialect to = writer_for_summary(table->options, 2).dialect;
	const uint32_t *const new_rows =
	    buffer_items(&subject->groups->new_rows);
	const size_t count = subject->groups->new_rows.len / sizeof(*new_rows);

	(void)state;
	if (to.separator == table->dialect.separator ||
	    has_doubted(DOUBT_NEXT_STAGE))
		return;
	for (size_t n = 0; n < count; n++)
		for (size_t i = 0; i < columns->count; i++) {
			const size_t column = columns->items[i].column;

			if (!is_period(columns->items[i].period) &&
			    !is_numeric_name(&columns->items[i]) &&
			    separator_changes_meaning(table, to,
				cell_text(rows->batch, new_rows[n], column)))
				doubt(DOUBT_NEXT_STAGE,
				    "%s names a group, and may be read as another number under "
				    "the output's separator",
				    batch_location(
					rows->batch, new_rows[n], column));
		}
}

const struct check group_name_check = { 0, is_summary, check_names };

static bool
minds_case(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->groups != NULL && !subject->groups->ignore_case;
}

static void
check_case_of(struct spellings *spellings, const struct groups *groups,
    uint32_t id, struct batch *batch, size_t row)
{
	struct text key = group_key(groups, id);

	for (size_t i = 0; i < groups->columns.count; i++) {
		const struct list_item *const item = &groups->columns.items[i];
		const struct text name = take_key_part(groups, &key, i);

		if (!is_plain_name(item) ||
		    utf8_count_letters(name) < MIN_CASE_LETTERS)
			continue;
		const struct text first = first_spelling(spellings, i, name);

		if (!text_equal(first, name))
			doubt_at_row(batch, row, DOUBT_GROUP_CASE,
			    "%s differs from \"%s\" only in letter case, and is another group",
			    batch_location(batch, row, item->column),
			    SHOW(first));
	}
}

static void
check_case(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	const struct groups *const groups = subject->groups;
	const uint32_t *const new_rows = buffer_items(&groups->new_rows);
	const size_t first =
	    groups->count - groups->new_rows.len / sizeof(*new_rows);
	const size_t end = MIN(groups->count, MAX_GROUPS_CHECKED_FOR_CASE);

	for (size_t id = first; id < end && !has_doubted(DOUBT_GROUP_CASE);
	     id++)
		check_case_of(state, groups, (uint32_t)id, rows->batch,
		    new_rows[id - first]);
}

const struct check group_case_check = { sizeof(struct spellings), minds_case,
	check_case };

static bool
sorts_groups(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->summary != NULL &&
	    !subject->summary->spec.is_side_table && !subject->ranks_groups;
}

static void
check_date_order(void *state, const struct check_subject *subject)
{
	const struct groups *const groups = subject->groups;

	(void)state;
	for (size_t i = 0; i < groups->columns.count; i++)
		if (groups_date_order(groups, i, subject->table->options) ==
		    CONVENTION_AMBIGUOUS)
			doubt(DOUBT_GROUP_DATES,
			    "%s: column %s: the dates could have the day or the month first, so the groups are sorted as text",
			    subject->table->source.name.text,
			    SHOW(subject->table->header
				     .names[groups->columns.items[i].column]));
}

const struct check group_dates_check = { 0, sorts_groups,
	.finish = check_date_order };

/*
 * Returns the 1 of 1.0 or 1,00, or else an empty text. 1,000 may be a thousand.
 */
static struct text
whole_part(struct text name)
{
	struct text whole = name;
	struct numeral numeral;

	while (whole.len > 0 && whole.data[whole.len - 1] == '0')
		whole.len--;
	const size_t zeros = name.len - whole.len;

	if (zeros == 0 || zeros == 3 ||
	    !(text_take_end(&whole, ".") || text_take_end(&whole, ",")) ||
	    !numeral_parse_plain(whole, &numeral) || numeral.marked)
		whole.len = 0;
	return whole;
}

static bool
has_groups(void *state, const struct check_subject *subject)
{
	(void)state;
	return subject->groups != NULL;
}

struct decimal_name {
	uint32_t group, index; /* the index is of a group column */
};

/* The state lists the names such as 1.0, whose twins may come later. */
static void
find_decimal_names(void *state, const struct check_subject *subject,
    const struct checked_rows *rows)
{
	const struct groups *const groups = subject->groups;
	const uint32_t *const new_rows = buffer_items(&groups->new_rows);
	const size_t count = groups->new_rows.len / sizeof(*new_rows);

	for (uint32_t i = 0; i < groups->columns.count; i++) {
		const struct list_item *const item = &groups->columns.items[i];

		for (size_t n = 0; is_plain_name(item) && n < count; n++) {
			const struct decimal_name found = {
				(uint32_t)(groups->count - count + n), i
			};

			if (whole_part(cell_text(rows->batch, new_rows[n],
					   item->column))
				.len > 0)
				buffer_add_bytes(state, &found, sizeof(found));
		}
	}
}

static void
find_twins(void *state, const struct check_subject *subject)
{
	const struct groups *const groups = subject->groups;
	const struct buffer *const list = state;
	const struct decimal_name *const found = buffer_items(list);
	static struct buffer key;

	for (size_t n = 0; n < list->len / sizeof(*found); n++, key.len = 0) {
		const size_t index = found[n].index;
		const struct text name =
		    group_key_part(groups, found[n].group, index);
		struct text rest = group_key(groups, found[n].group);

		for (size_t i = 0; i < groups->columns.count; i++) {
			const struct text part =
			    take_key_part(groups, &rest, i);

			add_key_part(&key, groups, i,
			    i == index ? whole_part(name) : part);
		}
		if (groups_have(groups, buffer_text(&key)))
			doubt(DOUBT_GROUP_NUMBERS,
			    "%s: column %s: \"%s\" and \"%s\" are one number, but two groups",
			    subject->table->source.name.text,
			    SHOW(subject->table->header.names
				     [groups->columns.items[index].column]),
			    SHOW(whole_part(name)), SHOW(name));
	}
}

const struct check group_numbers_check = { sizeof(struct buffer), has_groups,
	find_decimal_names, .end_input = find_twins };

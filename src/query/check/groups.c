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

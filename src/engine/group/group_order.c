/* Sorting groups. Each thread sorts a share, and the shares are merged. */

#include <stdlib.h>

#include "csv/column/convention.h"
#include "engine/group/groups.h"
#include "engine/sort/sorter.h"
#include "lib/base/memory.h"
#include "lib/base/parallel.h"
#include "lib/date/date_parse.h"

#define MIN_SHARE 32768 /* groups that are worth another thread */

struct sorting {
	const struct groups *groups;
	const uint32_t *ids;
	size_t count, first_column, shares;
	enum convention *conventions; /* by column; CONVENTION_NONE for text */
	struct sorter sorters[MAX_PARALLEL_PARTS];
	const char *heads[MAX_PARALLEL_PARTS]; /* each share's next record */
};

int
groups_compare(const struct groups *groups, uint32_t a, uint32_t b)
{
	struct text left = group_key(groups, a), right = group_key(groups, b);
	int order = 0;

	for (size_t i = 0; order == 0 && i < groups->columns.count; i++)
		order = text_compare(take_key_part(groups, &left, i),
		    take_key_part(groups, &right, i));
	return order;
}

/* Gives a decimal mark to each text column whose names it reads as numbers. */
static void
try_mark(struct sorting *s, enum convention convention)
{
	const char mark = mark_character(convention);
	const size_t width = s->groups->columns.count;
	bool *const fits = allocate(width, sizeof(*fits));
	struct numeral numeral;
	size_t left = 0;

	for (size_t i = s->first_column; i < width; i++)
		left += fits[i] = s->conventions[i] == CONVENTION_NONE &&
		    !is_period(s->groups->columns.items[i].period);
	for (size_t rank = 0; left > 0 && rank < s->count; rank++) {
		struct text key = group_key(s->groups, s->ids[rank]);

		for (size_t i = 0; i < width; i++) {
			const struct text name =
			    take_key_part(s->groups, &key, i);

			if (fits[i] && name.len > 0 &&
			    !numeral_parse(name, mark, &numeral)) {
				fits[i] = false;
				left--;
			}
		}
	}
	for (size_t i = 0; i < width; i++)
		if (fits[i])
			s->conventions[i] = convention;
	free(fits);
}

/* Appends the key of a name's value. A missing value sorts first. */
static void
add_value(struct buffer *out, struct text name, enum convention convention)
{
	struct numeral numeral;
	struct date date;
	bool order_matters;

	if (convention == CONVENTION_POINT || convention == CONVENTION_COMMA) {
		if (numeral_parse(name, mark_character(convention), &numeral))
			key_add_numeral(out, &numeral);
	} else if (date_parse_simple(name, &date) ||
	    date_parse(
		name, convention == CONVENTION_MDY, &date, &order_matters))
		key_add_date(out, date);
	else
		buffer_add_byte(out, '\0');
}

/*
 * Appends a sort record with the id as its payload. A name's spelling follows
 * its value in the key, to break ties such as 1 and 1.0.
 */
static void
add_record(struct buffer *out, const struct sorting *s, uint32_t id)
{
	const size_t start = record_begin(out);
	struct text key = group_key(s->groups, id);

	for (size_t i = 0; i < s->groups->columns.count; i++) {
		const struct text name = take_key_part(s->groups, &key, i);

		if (i < s->first_column)
			continue;
		if (s->conventions[i] != CONVENTION_NONE)
			add_value(out, name, s->conventions[i]);
		buffer_add_padded(out, name);
		key_end_text(out, out->len - name.len);
	}
	record_end_key(out, start);
	buffer_add_bytes(out, &id, sizeof(id));
	record_end(out, start);
}

static void
sort_share(void *sorting, size_t share)
{
	struct sorting *const s = sorting;
	const size_t end = s->count * (share + 1) / s->shares;
	struct sorter sorter;
	struct buffer records = { 0 };

	sorter_init(&sorter, SIZE_MAX / 2, 1, 0);
	for (size_t i = s->count * share / s->shares; i < end; i++) {
		add_record(&records, s, s->ids[i]);
		if (records.len >= 16 << 10 || i + 1 == end) {
			sorter_add(&sorter, buffer_text(&records));
			records.len = 0;
		}
	}
	buffer_free(&records);
	s->heads[share] = sorter_next(&sorter);
	s->sorters[share] = sorter;
}

static uint32_t
take_least(struct sorting *s)
{
	size_t min = 0;

	for (size_t i = 1; i < s->shares; i++)
		if (s->heads[min] == NULL ||
		    (s->heads[i] != NULL &&
			key_compare(record_key(s->heads[i]),
			    record_key(s->heads[min])) < 0))
			min = i;
	const uint32_t id = load32(record_payload(s->heads[min]).data);

	s->heads[min] = sorter_next(&s->sorters[min]);
	return id;
}

void
groups_sort(const struct groups *groups, uint32_t *ids, size_t count,
    struct group_order order)
{
	if (count < 2)
		return;
	struct sorting s = { groups, ids, count, order.first_column,
		MIN(count / MIN_SHARE + 1,
		    MIN(order.threads, MAX_PARALLEL_PARTS)),
		allocate(groups->columns.count, sizeof(*s.conventions)) };
	const enum convention mark =
	    order.options->decimal == CONVENTION_COMMA ? CONVENTION_COMMA :
							 CONVENTION_POINT;

	for (size_t i = order.first_column; i < groups->columns.count; i++) {
		const enum convention dates =
		    groups_date_order(groups, i, order.options);

		if (is_numeric_name(&groups->columns.items[i]))
			s.conventions[i] = CONVENTION_POINT;
		else if (dates != CONVENTION_AMBIGUOUS)
			s.conventions[i] = dates;
	}
	try_mark(&s, mark);
	try_mark(&s, other_convention(mark));
	in_parallel(s.shares, sort_share, &s);
	for (size_t rank = 0; rank < count; rank++)
		ids[rank] = take_least(&s);
	for (size_t i = 0; i < s.shares; i++)
		sorter_free(&s.sorters[i]);
	free(s.conventions);
}

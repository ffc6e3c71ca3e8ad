/* Finds out whether the names in a group column can be sorted as dates. */

#include <stdlib.h>

#include "csv/column/convention.h"
#include "engine/group/groups.h"
#include "lib/base/memory.h"
#include "lib/date/date_parse.h"

struct readings {
	struct date day_first, month_first;
};

static int
compare_day_first(const void *left, const void *right)
{
	const struct readings *const a = left, *const b = right;

	return date_compare(a->day_first, b->day_first);
}

/* Whether the names come in one order either way, as 1/1/25 and 2/1/25 do. */
static bool
readings_agree(const struct groups *groups, size_t index)
{
	struct readings *const all = allocate(groups->count, sizeof(*all));
	size_t count = 0;
	bool agree = true, order_matters;

	for (uint32_t id = 0; id < groups->count; id++) {
		const struct text name = group_key_part(groups, id, index);

		count += date_parse(name, false, &all[count].day_first,
			     &order_matters) &&
		    date_parse(
			name, true, &all[count].month_first, &order_matters);
	}
	qsort(all, count, sizeof(*all), compare_day_first);
	for (size_t i = 1; agree && i < count; i++)
		agree = date_compare(
			    all[i - 1].month_first, all[i].month_first) <= 0;
	free(all);
	return agree;
}

/* A number such as 20250131 is a date only if a --date-format says so. */
static enum convention
convention_of_name(struct text name)
{
	struct date date;

	if (date_parse_simple(name, &date))
		return CONVENTION_EITHER;
	if (is_usual_numeral(name) && !matches_date_format(name))
		return CONVENTION_NONE;
	return cell_convention(TYPE_DATE, name);
}

enum convention
groups_date_order(const struct groups *groups, size_t index,
    const struct table_options *options)
{
	bool seen[CONVENTION_EITHER + 1] = { false }, any = false;

	if (!is_plain_name(&groups->columns.items[index]))
		return CONVENTION_NONE;
	for (uint32_t id = 0; id < groups->count; id++) {
		const struct text name = group_key_part(groups, id, index);

		if (id > 0 &&
		    text_equal(name, group_key_part(groups, id - 1, index)))
			continue;
		const enum convention convention = convention_of_name(name);

		if (convention == CONVENTION_NONE &&
		    !is_missing(name, &options->missing))
			return CONVENTION_NONE;
		seen[convention] = true;
		any |= convention != CONVENTION_NONE;
	}
	seen[options->date_order] = true;
	if (!any || (seen[CONVENTION_DMY] && seen[CONVENTION_MDY]))
		return CONVENTION_NONE;
	if (seen[CONVENTION_MDY])
		return CONVENTION_MDY;
	return seen[CONVENTION_DMY] || !seen[CONVENTION_AMBIGUOUS] ||
		readings_agree(groups, index) ?
	    CONVENTION_DMY :
	    CONVENTION_AMBIGUOUS;
}

#include <stdlib.h>

#include "base/memory.h"
#include "cell/values.h"
#include "cell/writer.h"
#include "store/groups.h"
#include "store/sorter.h"
#include "value/unicode.h"

const char *const period_names[] = { "hour", "day", "week", "month", "quarter",
	"year", NULL };
static const enum grain periods[] = { GRAIN_HOUR, GRAIN_DAY, GRAIN_WEEK,
	GRAIN_MONTH, GRAIN_QUARTER, GRAIN_YEAR };

/*
 * A key is its columns' parts, each but the last after its 32-bit length. A
 * part is a name in normal form, or the start of a period as a sort key.
 */

/* A row whose group the memo did not know. Its key is in the grouping. */
struct miss {
	uint32_t index, hash;
	size_t key_end;
};

static enum grain
period_of(const struct groups *groups, size_t index)
{
	const unsigned suffixes = groups->columns.items[index].suffixes;

	return suffixes == 0 ? GRAIN_MISSING : periods[__builtin_ctz(suffixes)];
}

bool
groups_bind(struct groups *groups, struct header *header, const char *list)
{
	static const struct list_syntax syntax = { true, period_names };

	if (!list_bind(&groups->columns, header, list, &syntax))
		return false;
	for (size_t i = 0; i < groups->columns.count; i++)
		if (__builtin_popcount(groups->columns.items[i].suffixes) > 1)
			die_usage(
			    "a group column is cut to one period at most");
	return true;
}

static bool
is_one_name(const struct groups *groups)
{
	return groups->columns.count == 1 &&
	    period_of(groups, 0) == GRAIN_MISSING;
}

/* Raw cells make a key as good for the memo as the true one, and cheaper. */
INLINE struct text
add_key(struct buffer *out, const struct groups *groups, struct batch *batch,
    const struct grouping *grouping, size_t i, bool raw)
{
	const size_t start = out->len, count = groups->columns.count;

	for (size_t part = 0; part < count; part++) {
		const size_t column = groups->columns.items[part].column;
		const size_t head = part + 1 == count ? 0 :
		    raw                               ? 1 :
							sizeof(uint32_t);
		const size_t at = out->len;

		buffer_room(out, head);
		out->len += head;
		if (grouping->dates[part] != NULL) {
			if (grouping->dates[part][i].grain != GRAIN_MISSING)
				key_add_signed(
				    out, grouping->dates[part][i].seconds);
		} else if (raw)
			buffer_add_padded(out,
			    raw_cell(cursor_on(batch, column), batch->live[i]));
		else
			add_normal(out,
			    cell_text(batch, batch->live[i], column),
			    SAME_TEXT);
		const uint32_t len = (uint32_t)(out->len - at - head);

		if (head > 0)
			memcpy(out->data + at, &len, raw ? 1 : sizeof(len));
	}
	return buffer_since(out, start);
}

static struct text
quick_key(const struct groups *groups, struct batch *batch,
    struct grouping *grouping, size_t i)
{
	struct buffer *const quick = &grouping->quick;

	if (is_one_name(groups))
		return ended_cell(
		    cursor_on(batch, groups->columns.items[0].column),
		    batch->live[i]);
	quick->len = 0;

	add_key(quick, groups, batch, grouping, i, true);
	buffer_add_byte(quick, '\n');
	return buffer_text(quick);
}

static NOINLINE void
note_miss(const struct groups *groups, struct batch *batch,
    struct grouping *grouping, size_t i)
{
	const struct text key =
	    add_key(&grouping->keys, groups, batch, grouping, i, false);
	const struct miss miss = { (uint32_t)i, keyset_hash(key),
		grouping->keys.len };

	buffer_add_bytes(&grouping->misses, &miss, sizeof(miss));
}

static bool
cut_dates(
    const struct groups *groups, struct batch *batch, struct grouping *grouping)
{
	for (size_t part = 0; part < groups->columns.count; part++) {
		const enum grain period = period_of(groups, part);

		if (period == GRAIN_MISSING)
			continue;
		struct date *const dates = read_dates(
		    batch, groups->columns.items[part].column, STRICT);

		if (dates == NULL)
			return false;
		for (size_t i = 0; i < batch->count; i++)
			if (dates[i].grain != GRAIN_MISSING)
				dates[i] = date_cut(dates[i], period);
		grouping->dates[part] = dates;
	}
	return true;
}

bool
groups_map(
    const struct groups *groups, struct batch *batch, struct grouping *grouping)
{
	uint32_t *const ids = batch_vector(batch, sizeof(*ids));

	const size_t count = batch->count;

	grouping->ids = ids;
	grouping->misses.len = grouping->keys.len = 0;
	if (groups->columns.count == 0) {
		memset(ids, 0, count * sizeof(*ids));
		return true;
	}
	if (grouping->memo == NULL) {
		grouping->memo = allocate(1, sizeof(struct memo));
		grouping->dates =
		    allocate(groups->columns.count, sizeof(struct date *));
	}
	const struct memo *const memo = grouping->memo;

	if (is_one_name(groups)) {
		const bool all_known = batch_recall(
		    batch, memo, groups->columns.items[0].column, ids);

		for (size_t i = 0; !all_known && i < count; i++)
			if (ids[i] == MEMO_MISS)
				note_miss(groups, batch, grouping, i);
		return true;
	}
	if (!cut_dates(groups, batch, grouping))
		return false;
	for (size_t i = 0; i < count; i++)
		if ((ids[i] = memo_find(memo,
			 quick_key(groups, batch, grouping, i))) == MEMO_MISS)
			note_miss(groups, batch, grouping, i);
	return true;
}

/* A name is text and is written as it came, but under a summary's separator. */
static void
mind_name(struct groups *groups, struct batch *batch, size_t row)
{
	const struct writer writer =
	    writer_for_summary(batch->table->options, 2);

	if (dialect_family(writer.dialect) ==
	    dialect_family(batch->table->dialect))
		return;
	for (size_t i = 0; !groups->warned && i < groups->columns.count; i++) {
		const size_t column = groups->columns.items[i].column;

		groups->warned = changes_meaning(
		    &writer, batch->table, cell_text(batch, row, column));
		if (groups->warned)
			warning(
			    "%s names a group, and may be read as another number under the "
			    "output's separator; rewrite the column with csvselect -D and COLUMN:num",
			    batch_blame(batch, row, column));
	}
}

const uint32_t *
groups_commit(
    struct groups *groups, struct batch *batch, struct grouping *grouping)
{
	const struct miss *const misses = buffer_items(&grouping->misses);
	const size_t count = grouping->misses.len / sizeof(*misses);

	for (size_t i = 0, start = 0; i < count; start = misses[i++].key_end) {
		const struct miss miss = misses[i];

		if (i + 3 * PREFETCH_AHEAD < count)
			keyset_prefetch(&groups->keys,
			    misses[i + 3 * PREFETCH_AHEAD].hash,
			    misses[i + 2 * PREFETCH_AHEAD].hash,
			    misses[i + PREFETCH_AHEAD].hash);
		const uint32_t known = groups->keys.count;
		const uint32_t id = keyset_add(&groups->keys,
		    (struct text){
			grouping->keys.data + start, miss.key_end - start },
		    miss.hash);

		grouping->ids[miss.index] = id;
		if (id == known)
			mind_name(groups, batch, batch->live[miss.index]);
		if (!memo_is_full(grouping->memo))
			memo_add(grouping->memo,
			    quick_key(groups, batch, grouping, miss.index), id);
	}
	return grouping->ids;
}

static struct text
key_part(const struct groups *groups, uint32_t id, size_t index)
{
	struct text key = keyset_key(&groups->keys, id);

	for (size_t part = 0; part < index; part++)
		key = text_after(key, sizeof(uint32_t) + load32(key.data));
	if (index + 1 == groups->columns.count)
		return key;
	return (struct text){ key.data + sizeof(uint32_t), load32(key.data) };
}

struct text
group_name(struct groups *groups, uint32_t id, size_t index)
{
	const struct text part = key_part(groups, id, index);
	const enum grain period = period_of(groups, index);

	if (period == GRAIN_MISSING || part.len == 0)
		return part;
	groups->name.len = 0;
	date_format(&groups->name,
	    (struct date){
		.seconds = key_signed(part.data), .grain = (uint8_t)period });
	return buffer_text(&groups->name);
}

const char *
group_shown(struct groups *groups, uint32_t id)
{
	static struct buffer shown;

	shown.len = 0;
	for (size_t i = 0; i < MIN(groups->columns.count, 4); i++)
		buffer_printf(&shown, "%s\"%s\"", i > 0 ? "," : "",
		    SHOW(group_name(groups, id, i)));
	return buffer_string(&shown);
}

int
groups_compare(const struct groups *groups, uint32_t a, uint32_t b)
{
	int order = 0;

	for (size_t i = 0; order == 0 && i < groups->columns.count; i++)
		order = text_compare(
		    key_part(groups, a, i), key_part(groups, b, i));
	return order;
}

static bool
all_are_numbers(const struct groups *groups, size_t index, char mark)
{
	struct numeral numeral;

	for (uint32_t id = 0; id < groups->keys.count; id++) {
		const struct text name = key_part(groups, id, index);

		if (name.len > 0 && !numeral_parse(name, mark, &numeral))
			return false;
	}
	return period_of(groups, index) == GRAIN_MISSING;
}

/* `mark` is the decimal mark if the column sorts by value, else NUL. */
static void
add_sort_key(struct buffer *out, struct text name, char mark)
{
	struct numeral numeral;

	if (mark != '\0' && numeral_parse(name, mark, &numeral))
		key_add_numeral(out, &numeral);
	buffer_add(out, name);
	key_end_text(out, out->len - name.len);
}

uint32_t *
groups_sorted(const struct groups *groups)
{
	const size_t width = groups->columns.count;
	uint32_t *const order = allocate(groups_count(groups), sizeof(*order));
	char *const marks = allocate(width, 1);
	struct sorter sorter = { .memory = SIZE_MAX / 2 };
	struct buffer record = { 0 };

	for (size_t i = 0; i < width; i++)
		for (const char *mark = ".,"; *mark != '\0' && marks[i] == '\0';
		     mark++)
			if (all_are_numbers(groups, i, *mark))
				marks[i] = *mark;
	for (uint32_t id = 0; id < groups->keys.count; id++, record.len = 0) {
		record_begin(&record);
		for (size_t i = 0; i < width; i++)
			add_sort_key(
			    &record, key_part(groups, id, i), marks[i]);
		record_divide(&record, 0);
		buffer_add_bytes(&record, &id, sizeof(id));
		record_end(&record, 0);
		sorter_add(&sorter, buffer_text(&record));
	}
	for (uint32_t i = 0; i < groups->keys.count; i++)
		order[i] = load32(record_payload(sorter_next(&sorter)).data);
	sorter_free(&sorter);
	buffer_free(&record);
	free(marks);
	return order;
}

/* A column list, then a table: look-ups against a plain search. */

#include "engine/group/groups.h"
#include "harness.h"
#include "query/rows/copy.h"

static const char *wanted;
static struct list list;
static struct writer writer;

/* A name that only one column has must find it, whatever else it might mean. */
static void
check_name(struct header *header, size_t column)
{
	const struct text name = header->names[column];
	struct list alone = { 0 };

	for (size_t i = 0; i < header->count; i++)
		if (i != column && text_equal(header->names[i], name))
			return;
	if (!text_has(name, '\0') && !text_starts(name, "@"))
		REQUIRE(list_bind(&alone, header, text_copy(name).data, NULL) &&
		    alone.count == 1 && alone.items[0].column == column);
}

static bool
bind(void *context, struct header *header)
{
	static const struct list_syntax syntax = { true, group_suffixes };

	(void)context;
	list = (struct list){ 0 };
	return list_bind(&list, header, wanted, &syntax);
}

static bool
map(void *context, struct batch *batch, void *scratch)
{
	(void)context;
	(void)scratch;
	for (size_t i = 0; i < batch->count; i++)
		for (size_t j = 0; j < list.count; j++)
			copy_cell(&batch->out, quoting_for(&writer, batch),
			    raw_cell(cursor_on(batch, list.items[j].column),
				batch->selected[i]));
	return true;
}

static void
job(struct table *table)
{
	const struct tool tool = { .map = map, .commit = record_output };

	REQUIRE(list.count > 0);
	for (size_t i = 0; i < list.count; i++)
		REQUIRE(list.items[i].column < table->header.count &&
		    table->header.used[list.items[i].column]);
	for (size_t i = 0; i < MIN(table->header.count, 8); i++)
		check_name(&table->header, i);
	writer = writer_like(table, list.count);
	run_tool(table, &tool);
}

void
fuzz(struct text input)
{
	wanted = take_line(&input).data;
	compare_engines(input, bind, job);
}

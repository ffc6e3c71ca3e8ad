/*
 * csvlookup appends to each row the columns of TABLE's row with the same key,
 * which is called its partner. It is a hash join, with TABLE held in memory.
 *
 *   main.c    the options, and the output's columns
 *   keys.c    binds -k and --asof in both tables, and builds a row's key
 *   load.c    reads TABLE into the store
 *   store.c   holds TABLE's rows, and finds one by its key
 *   chains.c  orders the rows that share a key, and finds one by its time
 *   join.c    streams the input, and writes each row with its partner
 *   outer.c   writes TABLE's rows that had no partner
 */

#include <stdlib.h>

#include "cli/command.h"
#include "cmd/csvlookup/lookup.h"
#include "lib/base/memory.h"

struct lookup_job job = { .within.count = -1 };

static const char *within;
static const char *const key_suffixes[] = { PERIOD_NAMES, TYPE_SUFFIXES, NULL };

static const struct option_spec options[] = {
	{ 'k', "key", "KEYS", "the key columns, each as NAME or INPUT=TABLE",
	    ARG_COLUMNS, .text = &job.key_names, .choices = key_suffixes },
	{ 'i', "ignore-case", NULL, "match text in any letter case", ARG_NONE,
	    .flag = &job.ignore_case },
	{ 0, "asof", "TIME", "take TABLE's latest row at or before this time",
	    ARG_COLUMNS, .text = &job.time_names },
	{ 0, "within", "DURATION", "with --asof, take no row older than this",
	    ARG_TEXT, .text = &within },
	{ 0, "outer", NULL, "also write TABLE's rows that had no partner",
	    ARG_NONE, .flag = &job.outer },
	{ 0, "inner", NULL, "drop the rows that have no partner", ARG_NONE,
	    .flag = &job.inner },
	{ 0, "unmatched", NULL,
	    "write only the rows with no partner, as they are", ARG_NONE,
	    .flag = &job.unmatched_only },
	{ 0, "all", NULL, "write a row for each partner, if a key repeats",
	    ARG_NONE, .flag = &job.all_partners },
	{ 0 },
};

static const struct command command = {
	.name = "csvlookup",
	.summary =
	    "Append to each CSV row the other columns of TABLE's row with the same key.",
	.example = "csvlookup -k sku,date:date forecasts.csv actuals.csv",
	.operands = "-k KEYS TABLE [FILE]...",
	.notes =
	    "This is a left join of FILE with TABLE. Keys match as text, unless they end in\n"
	    ":num, :date (the same moment) or a period such as :day (the same day).\n",
	.options = options,
	.operand_kind = ARG_FILE,
};

/* Lists TABLE's other columns, adding _2 and so on to names that are taken. */
static void
name_appended_columns(void)
{
	const struct header *const input = &job.projection.table.header;
	const struct header *const table = &job.table.header;
	struct text *const names =
	    allocate(input->count + table->count, sizeof(*names));
	size_t count = input->count;

	memcpy(names, input->names, count * sizeof(*names));
	for (size_t i = 0; i < table->count; i++)
		if (!is_matched_on(&job.table_side, i))
			names[count++] = table->names[i];
	make_names_unique(names, count, SAME_NAME);
	count = input->count;
	for (size_t i = 0; i < table->count; i++)
		if (!is_matched_on(&job.table_side, i))
			appended_add(&job.appended, i, names[count++]);
	free(names);
}

static void
check_options(void)
{
	usage_if(job.key_names == NULL && job.time_names == NULL,
	    "name the key columns with -k");
	usage_if(job.inner && job.unmatched_only,
	    "--inner drops the rows that --unmatched writes; give only one");
	usage_if(job.outer && job.unmatched_only,
	    "--unmatched writes only the input's rows, so it cannot go with --outer");
	usage_if(within != NULL && job.time_names == NULL,
	    "--within limits the age of a row, so it needs --asof");
	usage_if(
	    within != NULL && !duration_parse(text_of(within), &job.within),
	    "--within takes " DURATION_FORM ", as in 5d");
	job.input_side.time.as_dates = job.table_side.time.as_dates =
	    within != NULL;
}

/* If TABLE has dates, a cell such as 20250131 in the input is a date too. */
static void
agree_on_times(void)
{
	const size_t column = job.table_side.time.columns.items[0].column;

	job.input_side.time.as_dates |=
	    job.table.columns[column].type == TYPE_DATE;
}

int
main(int argc, char **argv)
{
	struct words files = parse_command(&command, argc, argv);
	struct projection *const projection = &job.projection;
	const char *const table_file =
	    take_first(&files, "the TABLE to look rows up in");

	check_options();
	usage_if(strcmp(table_file, "-") == 0 && files.count == 0,
	    "TABLE and the input cannot both be stdin");
	open_side_table(&job.table, table_file, bind_side, &job.table_side);
	projection_open(projection, files, bind_side, &job.input_side, false);
	agree_on_types();
	if (!job.unmatched_only)
		name_appended_columns();
	projection_copy_all(projection);
	projection->writer = writer_like(
	    &projection->table, projection->count + job.appended.count);
	load_table();
	if (job.time_names != NULL)
		agree_on_times();
	projection_append(projection, &job.appended);
	const bool *const used = join_input();

	if (job.outer)
		write_unused_rows(used);
	projection_finish(projection, STATUS_DONE);
}

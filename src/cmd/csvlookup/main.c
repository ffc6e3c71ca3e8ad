/*
 * csvlookup appends to each row the columns of TABLE's row with the same key,
 * which is called its partner. It is a hash join, with TABLE held in memory.
 *
 *   main.c  the options, and the output's columns
 *   keys.c  binds -k in both tables, and builds a row's key
 *   load.c  reads TABLE into a hash table
 *   join.c  streams the input, and writes each row with its partner
 */

#include <stdlib.h>

#include "cli/command.h"
#include "cmd/csvlookup/lookup.h"
#include "lib/base/memory.h"

struct lookup_job job;

static const char *const key_suffixes[] = { PERIOD_NAMES, TYPE_SUFFIXES, NULL };

static const struct option_spec options[] = {
	{ 'k', "key", "KEYS", "NAME or INPUT=TABLE; text, or :num, :date, :day",
	    ARG_COLUMNS, .text = &job.key_names, .choices = key_suffixes },
	{ 'i', "ignore-case", NULL, "match text in any letter case", ARG_NONE,
	    .flag = &job.ignore_case },
	{ 0, "inner", NULL, "drop the rows that have no partner", ARG_NONE,
	    .flag = &job.inner },
	{ 0, "unmatched", NULL, "write only those rows, as they are", ARG_NONE,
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
		if (!list_has(&job.table_keys, i))
			names[count++] = table->names[i];
	make_names_unique(names, count, SAME_NAME);
	count = input->count;
	for (size_t i = 0; i < table->count; i++)
		if (!list_has(&job.table_keys, i))
			appended_add(&job.appended, i, names[count++]);
	free(names);
}

int
main(int argc, char **argv)
{
	struct words files = parse_command(&command, argc, argv);
	struct projection *const projection = &job.projection;
	const char *const table_file =
	    take_first(&files, "the TABLE to look rows up in");
	usage_if(job.key_names == NULL, "name the key columns with -k");
	usage_if(job.inner && job.unmatched_only,
	    "--inner drops the very rows that --unmatched writes");
	usage_if(strcmp(table_file, "-") == 0 && files.count == 0,
	    "TABLE and the input cannot both be stdin");
	open_side_table(&job.table, table_file, bind_keys, &job.table_keys);
	projection_open(projection, files, bind_keys, &job.input_keys, false);
	agree_on_types();
	if (!job.unmatched_only)
		name_appended_columns();
	projection_copy_all(projection);
	projection->writer = writer_like(
	    &projection->table, projection->count + job.appended.count);
	load_table();
	projection_append(projection, &job.appended);
	join_input();
	projection_finish(projection, STATUS_DONE);
}

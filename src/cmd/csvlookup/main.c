/* csvlookup: appends the columns of another table's row with the same key. */

#include "base/memory.h"
#include "cli/command.h"
#include "cmd/csvlookup/lookup.h"

struct job job;

static const struct option_spec options[] = {
	{ 'k', "key", "KEYS",
	    "NAME or INPUT=TABLE, as text unless :num or :date", ARG_COLUMNS,
	    .text = &job.key_names, .choices = endings },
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

static struct text *
name_columns(void)
{
	const struct header *const left = &job.input.table.header,
				   *const right = &job.lookup.table.header;
	struct text *const names =
	    allocate(left->count + right->count, sizeof(*names));
	struct keyset taken = { 0 };

	job.appended = allocate(right->count, sizeof(*job.appended));
	for (size_t i = 0; i < left->count; i++) {
		names[i] = left->names[i];
		add_unique_name(&taken, names[i], SAME_NAME);
	}
	for (size_t i = 0; i < right->count && !job.unmatched_only; i++)
		if (!list_has(&job.lookup.keys, i)) {
			names[left->count + job.appended_count] =
			    add_unique_name(&taken, right->names[i], SAME_NAME);
			job.appended[job.appended_count++] = i;
		}
	keyset_free(&taken);
	return names;
}

int
main(int argc, char **argv)
{
	struct words files = parse_command(&command, argc, argv);
	static const char *table_file;

	table_file = take_first(&files, "the TABLE to look rows up in");
	usage_if(job.key_names == NULL, "name the key columns with -k");
	usage_if(job.inner && job.unmatched_only,
	    "--inner drops the very rows that --unmatched writes");
	usage_if(strcmp(table_file, "-") == 0 && files.count == 0,
	    "TABLE and the input cannot both be stdin");
	open_input(
	    &job.lookup.table, (struct words){ &table_file, 1 }, bind_lookup);
	open_input(&job.input.table, files, bind_input);
	agree_on_types();
	const struct text *const names = name_columns();
	const size_t width = job.input.table.header.count + job.appended_count;

	job.writer = writer_like(&job.input.table, width);
	load_table();
	write_header(&job.writer, names, width);
	join_input();
	finish(STATUS_DONE);
}

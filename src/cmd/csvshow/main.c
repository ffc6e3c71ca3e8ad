/*
 * csvshow shows a table to a reader, or converts it for another program.
 *
 *   main.c      the options
 *   aligned.c   aligned columns, plain or as a Markdown table
 *   markdown.c  escapes a cell for Markdown
 *   json.c      --json
 *   excel.c     --excel
 */

#include "cli/command.h"
#include "cmd/csvshow/show.h"

static bool markdown, json, excel;

static const struct option_spec options[] = {
	{ 0, "markdown", NULL, "a Markdown table", ARG_NONE,
	    .flag = &markdown },
	{ 0, "json", NULL, "a JSON object a line, with cells as strings",
	    ARG_NONE, .flag = &json },
	{ 0, "excel", NULL, "CSV that a spreadsheet opens safely; try -D';'",
	    ARG_NONE, .flag = &excel },
	{ 0 },
};

static const struct command command = {
	.name = "csvshow",
	.summary =
	    "Show a CSV table in aligned columns, or in a form for another program.",
	.example = "drawdown -g area -c opened_tickets data.csv | csvshow",
	.operands = "[FILE]...",
	.options = options,
	.accepts_empty_input = true,
};

static bool
bind(void *context, struct header *header)
{
	(void)context;
	header_use_all(header);
	return true;
}

int
main(int argc, char **argv)
{
	static struct projection projection;
	const struct words files = parse_command(&command, argc, argv);

	usage_if(markdown + json + excel > 1,
	    "--markdown, --json and --excel are each a whole form; give one");
	usage_if(settings->table.output_separator != '\0' && !excel,
	    "only --excel has a separator for -D to set");
	if (!excel)
		output_omit_failure_line();

	projection_open(&projection, files, bind, NULL, false);
	if (json)
		show_json(&projection);
	else if (excel)
		show_excel(&projection);
	else {
		show_aligned(&projection.table, markdown);
		finish(STATUS_DONE);
	}
	projection_finish(&projection, STATUS_DONE);
}

/*
 * csvshow shows a table to a reader, or converts it for another program.
 *
 *   main.c      the options
 *   rows.c      reads and rounds the rows for the forms that people read
 *   aligned.c   aligned columns, plain or as a Markdown table
 *   markdown.c  escapes a cell for Markdown
 *   vertical.c  --vertical
 *   html.c      --html
 *   json.c      --json
 *   excel.c     --excel
 */

#include "cli/command.h"
#include "cmd/csvshow/show.h"
#include "query/summary/report.h"

static bool vertical, markdown, html, json, excel;
static size_t decimals = NONE;

static const struct option_spec options[] = {
	{ 'p', "precision", "N", "round the columns that have decimals",
	    ARG_COUNT, .count = &decimals, .max = MAX_DECIMALS },
	{ 0, "vertical", NULL, "a line for each cell, which suits wide tables",
	    ARG_NONE, .flag = &vertical },
	{ 0, "html", NULL, "an HTML table, fit for mail", ARG_NONE,
	    .flag = &html },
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

int
main(int argc, char **argv)
{
	static struct projection projection;
	const struct words files = parse_command(&command, argc, argv);

	usage_if(vertical + markdown + html + json + excel > 1,
	    "give only one of --vertical, --html, --markdown, --json and --excel");
	usage_if(decimals != NONE && (json || excel),
	    "--json and --excel keep every digit, so -p does not apply; round with csvderive");
	usage_if(settings->table.output_separator != '\0' &&
		!settings->table.blanks && !excel,
	    "only --excel has a separator for -D to set");
	if (!excel)
		output_omit_failure_line();

	projection_open(&projection, files, bind_all_columns, NULL, false);
	if (json)
		show_json(&projection);
	else if (excel)
		show_excel(&projection);
	else {
		show_rows(&projection.table,
		    vertical     ? &vertical_form :
			html     ? &html_form :
			markdown ? &markdown_form :
				   &aligned_form,
		    decimals);
		finish(STATUS_DONE);
	}
	projection_finish(&projection, STATUS_DONE);
}

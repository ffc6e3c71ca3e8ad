/* Recognizes other formats by their first bytes. */

#include "csv/parse/not_csv.h"
#include "lib/unicode/unicode.h"

#define EXPORT_IT ", not CSV; export the table as CSV first"

static const struct {
	const char *start, *what;
} binaries[] = {
	{ "PK\3\4",
	    "a zip archive or an xlsx workbook; unzip it, or save the sheet as CSV" },
	{ "\xd0\xcf\x11\xe0", "an xls workbook" EXPORT_IT },
	{ "PAR1\x15", "Parquet" EXPORT_IT },
	{ "%PDF-", "a PDF document" EXPORT_IT },
};

static const char *const tags[] = { "<!doctype", "<!--", "<?xml", "<html",
	"<head>", "<body", "<meta ", "<table ", "<table>" };

/* A bracket is not enough, since a column may be named [id] or {x}. */
static bool
is_json(struct text line)
{
	const bool object = text_take(&line, "{");

	if (!object && !text_take(&line, "["))
		return false;
	line = trim_spaces(line);
	return line.len == 0 || line.data[0] == '"' ||
	    text_is(line, object ? "}" : "]") ||
	    (!object && (line.data[0] == '{' || line.data[0] == '['));
}

const char *
non_csv_format(struct text line)
{
	for (size_t i = 0; i < LENGTH(binaries); i++)
		if (text_starts(line, binaries[i].start))
			return binaries[i].what;
	line = trim_spaces(line);
	for (size_t i = 0; i < LENGTH(tags); i++)
		if (text_take_word(&line, tags[i]))
			return "HTML or XML" EXPORT_IT;
	return is_json(line) ? "JSON" EXPORT_IT : NULL;
}

/*
 * Writes one benchmark table to stdout.  The arguments alone decide the bytes,
 * and a dialect changes only the spelling, so twins must give one answer.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "generate.h"

static const struct table *const families[] = { real_tables, simple_tables };

static const struct {
	const char *name;
	unsigned flags;
} variants[] = {
	{ "crlf", CRLF },
	{ "quoted", QUOTED },
	{ "european", EUROPEAN },
	{ "american", CRLF | QUOTED | MONTH_FIRST },
	{ "stray", STRAY },
	{ "decimals", DECIMALS },
	{ "floats", FLOATS },
	{ "timestamps", TIMESTAMPS },
	{ "groups", GROUPS },
	{ "sorted", SORTED },
	{ "backward", BACKWARD },
	{ "blanks", BLANKS },
	{ "ragged", RAGGED },
	{ "shuffled", SHUFFLED },
};

unsigned variant;
uint64_t rows;

static _Noreturn void
usage(void)
{
	fputs("usage: generate table rows [variant ...]\ntables:", stderr);
	for (size_t i = 0; i < LEN(families); i++)
		for (const struct table *t = families[i]; t->name != NULL; t++)
			fprintf(stderr, " %s", t->name);
	fputs("\nvariants:", stderr);
	for (size_t i = 0; i < LEN(variants); i++)
		fprintf(stderr, " %s", variants[i].name);
	fputc('\n', stderr);
	exit(2);
}

static const struct table *
find_table(const char *name)
{
	for (size_t i = 0; i < LEN(families); i++)
		for (const struct table *t = families[i]; t->name != NULL; t++)
			if (strcmp(t->name, name) == 0)
				return t;
	return NULL;
}

static unsigned
find_variant(const char *name)
{
	for (size_t i = 0; i < LEN(variants); i++)
		if (strcmp(variants[i].name, name) == 0)
			return variants[i].flags;
	return 0;
}

int
main(int argc, char *argv[])
{
	const struct table *table;
	char *end;

	if (argc < 3 || (table = find_table(argv[1])) == NULL)
		usage();
	rows = strtoull(argv[2], &end, 10);
	if (*end != '\0' || rows == 0 || rows > MAX_ROWS)
		usage();
	for (int i = 3; i < argc; i++) {
		const unsigned flags = find_variant(argv[i]);

		if (flags == 0)
			usage();
		variant |= flags;
	}

	header_row(table->header);
	end_row();
	if (variant & SHUFFLED)
		begin_shuffle();
	for (uint64_t i = 0; i < rows; i++) {
		table->row(i);
		end_row();
	}
	if (variant & SHUFFLED)
		end_shuffle();
	flush();
	return 0;
}

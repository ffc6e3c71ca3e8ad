/* Chance, and cells in the dialect that was asked for. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "generate.h"

#define FIRST_DAY 1735689600 /* 2025-01-01 */
#define MAX_ROW 2048

static char buffer[1 << 18];
static char *out = buffer, *last_cell;
static FILE *held; /* the lines to shuffle, or NULL */
static char *held_bytes;
static size_t held_size;
static uint64_t state = 20250131, rows_ended;

/* The finaliser of SplitMix64. */
uint64_t
mix(uint64_t x)
{
	x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
	x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
	return x ^ (x >> 31);
}

/* Call it once in a statement: C leaves the order of operands open. */
uint64_t
below(uint64_t limit)
{
	state += 0x9e3779b97f4a7c15;
	return mix(state) % limit;
}

void
put_text(const char *text)
{
	while (*text != '\0')
		*out++ = *text++;
}

void
put_digits(uint64_t n, int width)
{
	char digits[20];
	int count = 0;

	do {
		digits[count++] = (char)('0' + n % 10);
		n /= 10;
	} while (n > 0 || count < width);
	while (count > 0)
		*out++ = digits[--count];
}

void
put_fraction(uint64_t n, int width)
{
	*out++ = variant & EUROPEAN ? ',' : '.';
	put_digits(n, width);
}

void
put_date(uint64_t day)
{
	static char cache[MAX_ROWS / DAY + 1][40];
	char *const text = cache[day];

	if (text[0] == '\0') {
		const time_t when = (time_t)(FIRST_DAY + day * DAY);
		struct tm tm;

		gmtime_r(&when, &tm);
		if (variant & MONTH_FIRST)
			snprintf(text, sizeof(cache[0]), "%d/%d/%d",
			    tm.tm_mon + 1, tm.tm_mday, tm.tm_year + 1900);
		else if (variant & EUROPEAN)
			strftime(text, sizeof(cache[0]), "%d.%m.%Y", &tm);
		else
			strftime(text, sizeof(cache[0]), "%Y-%m-%d", &tm);
	}
	put_text(text);
}

void
put_time(uint64_t second, const char *joint)
{
	put_date(second / DAY);
	put_text(joint);
	put_digits(second % DAY / 3600, 2);
	*out++ = ':';
	put_digits(second / 60 % 60, 2);
	*out++ = ':';
	put_digits(second % 60, 2);
}

void
open_cell(void)
{
	last_cell = out;
	if (variant & QUOTED)
		*out++ = '"';
}

void
close_cell(void)
{
	if (variant & QUOTED)
		*out++ = '"';
	*out++ = variant & EUROPEAN ? ';' : ',';
}

void
text_cell(const char *text)
{
	open_cell();
	put_text(text);
	close_cell();
}

void
code_cell(const char *prefix, uint64_t n, int width)
{
	open_cell();
	put_text(prefix);
	put_digits(n, width);
	close_cell();
}

/* Never empty: the peers' sorts disagree on where an empty key goes. */
void
price_cell(uint64_t cents)
{
	open_cell();
	put_digits(cents / 100, 1);
	put_fraction(cents % 100, 2);
	close_cell();
}

void
header_row(const char *names)
{
	open_cell();
	for (; *names != '\0'; names++) {
		if (*names == ',') {
			close_cell();
			open_cell();
		} else
			*out++ = *names;
	}
	close_cell();
}

void
drop_cell(void)
{
	out = last_cell;
}

void
end_row(void)
{
	const char *const end = variant & CRLF ? "\r\n" : "\n";

	rows_ended++;
	if ((variant & RAGGED) && rows_ended % 100 == 0)
		drop_cell();
	out--; /* the last cell's separator */
	put_text(end);
	if ((variant & BLANKS) && rows_ended % 1000 == 0)
		put_text(end);
	if (out > buffer + sizeof(buffer) - MAX_ROW)
		flush();
}

static _Noreturn void
fail(void)
{
	perror("generate");
	exit(2);
}

void
flush(void)
{
	FILE *const to = held != NULL ? held : stdout;
	const size_t size = (size_t)(out - buffer);

	if (fwrite(buffer, 1, size, to) != size || fflush(to) == EOF)
		fail();
	out = buffer;
}

void
begin_shuffle(void)
{
	flush();
	if ((held = open_memstream(&held_bytes, &held_size)) == NULL)
		fail();
}

void
end_shuffle(void)
{
	char **const lines = calloc(rows, sizeof(char *));

	flush();
	if (fclose(held) != 0 || lines == NULL)
		fail();
	held = NULL;
	for (uint64_t i = 0; i < rows; i++) {
		const uint64_t j = below(i + 1);

		lines[i] = lines[j];
		lines[j] = strtok(i == 0 ? held_bytes : NULL, "\n");
	}
	for (uint64_t i = 0; i < rows; i++)
		puts(lines[i]);
	free(lines);
}

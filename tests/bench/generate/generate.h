/* What the generator's files share: its arguments, chance, and cells. */
#ifndef WEIR_BENCH_GENERATE_H
#define WEIR_BENCH_GENERATE_H

#include <stdbool.h>
#include <stdint.h>

#define LEN(a) (sizeof(a) / sizeof((a)[0]))
#define PICK(a) ((a)[below(LEN(a))])

#define DAY 86400
#define MAX_ROWS 4000000000

enum variant {
	CRLF = 1 << 0,
	QUOTED = 1 << 1,
	EUROPEAN = 1 << 2,    /* ; 12,5 31.01.2025 */
	MONTH_FIRST = 1 << 3, /* 1/31/2025 */
	STRAY = 1 << 4,       /* tickets: a bare quote in 1% of rows */
	DECIMALS = 1 << 5,    /* measures have two decimals */
	FLOATS = 1 << 6,      /* measures have 17 digits */
	TIMESTAMPS = 1 << 7,  /* tickets: a time after the date */
	GROUPS = 1 << 8,      /* matches: a team for every ten rows */
	SORTED = 1 << 9,      /* series: in time order */
	BACKWARD = 1 << 10,   /* prices and ticks: the newest row first */
	BLANKS = 1 << 11,     /* a blank line after one row in 1000 */
	RAGGED = 1 << 12,     /* one row in 100 lacks its last cell */
	SHUFFLED = 1 << 13    /* the same lines, in a random order */
};

struct table {
	const char *name;
	const char *header;
	void (*row)(uint64_t);
};

/* Each ends in a row with no name. */
extern const struct table simple_tables[], real_tables[];

extern unsigned variant;
extern uint64_t rows;

uint64_t mix(uint64_t);
uint64_t below(uint64_t limit);

void put_text(const char *);
void put_digits(uint64_t, int width);
void put_fraction(uint64_t, int width);
void put_date(uint64_t day);
void put_time(uint64_t second, const char *joint);

void open_cell(void);
void close_cell(void);
void text_cell(const char *);
void code_cell(const char *prefix, uint64_t, int width);
void price_cell(uint64_t cents);
void header_row(const char *names);
void end_row(void);
void drop_cell(void);
void flush(void);

/* Holds back the lines between these two calls, and writes them shuffled. */
void begin_shuffle(void);
void end_shuffle(void);

#endif

/*
 * tests/fuzz/run renames the library's calls to calloc, realloc and free,
 * and wraps its messages, so that they all come here.
 */

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness.h"
#include "lib/base/doubt.h"
#include "lib/base/parallel.h"
#include "lib/date/date_guess.h"

#define MAX_HELD 65536

int LLVMFuzzerTestOneInput(const void *, size_t);
void *held_calloc(size_t, size_t);
void *held_realloc(void *, size_t);
void held_free(void *);
_Noreturn void __wrap_die(const char *, ...) PRINTF(1, 2);
_Noreturn void __wrap_die_usage(const char *, ...) PRINTF(1, 2);
void __wrap_warning(const char *, ...) PRINTF(1, 2);
void __wrap_doubt(enum doubt, const char *, ...) PRINTF(2, 3);
bool __wrap_has_doubted(enum doubt);
static void record_message(const char *, va_list) PRINTF(1, 0);

/* The tools leave memory for exit to free, which a fuzzer never reaches. */
static void *held[MAX_HELD];
static size_t held_count;

static jmp_buf escape;
static bool may_die, doubted[DOUBT_COUNT];
static struct buffer transcript;

void (*adjust_options)(struct table_options *);

_Noreturn void
broken(const char *truth, const char *file, int line)
{
	fprintf(stderr, "%s:%d: not true: %s\n", file, line, truth);
	abort();
}

static void *
hold(void *memory)
{
	REQUIRE(held_count < MAX_HELD);
	return held[held_count++] = memory;
}

static void *
let_go(void *memory)
{
	for (size_t i = held_count; memory != NULL && i-- > 0;)
		if (held[i] == memory) {
			held[i] = held[--held_count];
			break;
		}
	return memory;
}

void *
held_calloc(size_t count, size_t size)
{
	return hold(calloc(count, size));
}

void *
held_realloc(void *memory, size_t size)
{
	return hold(realloc(let_go(memory), size));
}

void
held_free(void *memory)
{
	free(let_go(memory));
}

static void
record_message(const char *format, va_list args)
{
	char message[MESSAGE_SIZE];

	vsnprintf(message, sizeof(message), format, args);
	for (const char *p = message; *p != '\0'; p++)
		REQUIRE((unsigned char)*p >= ' ');
	buffer_printf(&transcript, "[%s]\n", message);
}

_Noreturn void
__wrap_die(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	record_message(format, args);
	va_end(args);
	REQUIRE(may_die);
	longjmp(escape, 1);
}

_Noreturn void
__wrap_die_usage(const char *format, ...)
{
	__wrap_die("%s", format);
}

void
__wrap_warning(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	record_message(format, args);
	va_end(args);
}

/* Each engine must have its turn to raise a doubt. */
void
__wrap_doubt(enum doubt kind, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (!doubted[kind])
		record_message(format, args);
	va_end(args);
	doubted[kind] = true;
}

bool
__wrap_has_doubted(enum doubt kind)
{
	return doubted[kind];
}

struct text
take_line(struct text *text)
{
	const char *const end = memchr(text->data, '\n', text->len);
	const struct text line =
	    end != NULL ? text_between(text->data, end) : *text;

	*text = text_after(*text, line.len + (end != NULL));
	return text_copy(line);
}

bool
record_output(void *context, struct batch *batch, void *scratch)
{
	(void)context;
	(void)scratch;
	buffer_add(&transcript, buffer_text(&batch->out));
	return true;
}

static void
choose_options(unsigned bits)
{
	static const enum convention orders[] = { CONVENTION_NONE,
		CONVENTION_DMY, CONVENTION_MDY };
	static struct settings chosen;

	settings = &chosen;
	chosen = (struct settings){ .threads = 1,
		.table = { .pad = (bits & 1) != 0,
		    .skip_bad = (bits & 2) != 0,
		    .no_header = (bits & 4) != 0,
		    .output_separator = (bits & 8) != 0 ? ';' : '\0',
		    .decimal = (bits >> 4 & 3) % 3,
		    .date_order = orders[(bits >> 4 & 3) % 3],
		    .max_row = (bits & 128) != 0 ? 100 : DEFAULT_MAX_ROW } };
	if (adjust_options != NULL)
		adjust_options(&chosen.table);
}

/* The tools read stdin, so make that a file that holds the table. */
static void
store_input(struct text table)
{
	static FILE *file;

	if (file == NULL)
		REQUIRE((file = tmpfile()) != NULL &&
		    dup2(fileno(file), STDIN_FILENO) == STDIN_FILENO);
	REQUIRE(pwrite(STDIN_FILENO, table.data, table.len, 0) ==
	    (ssize_t)table.len);
	REQUIRE(ftruncate(STDIN_FILENO, (off_t)table.len) == 0);
}

static struct text
transcribe(const char *set, const char *read_size, binder *bind,
    void (*job)(struct table *))
{
	static struct table table;

	setenv("WEIR_SIMD", set, 1);
	setenv("WEIR_READ_SIZE", read_size, 1);
	lseek(STDIN_FILENO, 0, SEEK_SET);
	transcript = (struct buffer){ 0 };
	memset(doubted, 0, sizeof(doubted));
	may_die = true;
	if (setjmp(escape) == 0) {
		open_input(&table, (struct words){ 0 }, bind, NULL);
		job(&table);
	} else
		source_close(&table.source);
	may_die = in_map = false;
	return buffer_text(&transcript);
}

void
compare_engines(struct text input, binder *bind, void (*job)(struct table *))
{
	char size[8];

	if (input.len < 2)
		return;
	choose_options((unsigned char)input.data[0]);
	snprintf(size, sizeof(size), "%d", (unsigned char)input.data[1]);
	store_input(text_after(input, 2));
	const struct text wanted = transcribe("scalar", "0", bind, job);

	for (size_t i = 0; instruction_sets[i].scan != NULL; i++) {
		const struct instruction_set *const set = &instruction_sets[i];
		const bool whole = (i + (unsigned char)input.data[1]) % 2 == 0;
		const struct text got = set->available() ?
		    transcribe(set->name, whole ? "0" : size, bind, job) :
		    wanted;

		if (!text_equal(got, wanted))
			fprintf(stderr, "scalar:\n%.*s\n%s:\n%.*s\n",
			    (int)wanted.len, wanted.data, set->name,
			    (int)got.len, got.data);
		REQUIRE(text_equal(got, wanted));
	}
}

int
LLVMFuzzerTestOneInput(const void *data, size_t len)
{
	/* The library keeps these formats, so they must not be freed. */
	common_formats_of(text_of(""), UINT32_MAX);
	held_count = 0;
	fuzz(text_copy((struct text){ data, len }));
	while (held_count > 0)
		free(held[--held_count]);
	transcript = (struct buffer){ 0 };
	return 0;
}

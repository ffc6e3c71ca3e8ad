/* Messages on stderr, and the ways a tool ends. */
#ifndef WEIR_BASE_ERROR_H
#define WEIR_BASE_ERROR_H

#include "lib/base/text.h"

enum status {
	STATUS_DONE,
	STATUS_LIMIT,
	STATUS_ERROR,
	STATUS_NO_FIGURE
};

struct messages {
	const char *tool;
	const char
	    *failed_upstream; /* an upstream tool whose failure we pass on */
	bool quiet, verbose, strict;
	bool muted; /* while a file is read again, since all was said once */
	void (*before)(void);     /* clears the way on a terminal */
	void (*on_failure)(void); /* must not allocate */
};

extern struct messages messages;

#define MESSAGE_SIZE 2048

/* Any thread may fail; the first to do so speaks. */
_Noreturn void die(const char *, ...) PRINTF(1, 2);
_Noreturn void die_usage(const char *, ...) PRINTF(1, 2);
_Noreturn void die_no_figure(const char *, ...) PRINTF(1, 2);
void warning(const char *, ...) PRINTF(1, 2);
void remark(const char *, ...) PRINTF(1, 2); /* with --verbose only */

INLINE void
usage_if(bool wrong, const char *why)
{
	if (wrong)
		die_usage("%s", why);
}

/* Users' text made fit for a message: shortened, and harmless on a terminal. */
struct shown {
	char text[256];
};

struct shown show_within(struct text, size_t bytes);

#define SHOW(slice) (show_within((slice), 48).text)
#define SHOW_STRING(string) (show_within(text_of(string), 240).text)
#define PLURAL(count) ((count) == 1 ? "" : "s")

#endif

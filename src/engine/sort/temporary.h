/* Nameless files in TMPDIR, which vanish however the tool ends. */
#ifndef WEIR_SORT_TEMPORARY_H
#define WEIR_SORT_TEMPORARY_H

/* Returns a descriptor for reading and writing, or -1 with errno set. */
int temporary_open(void);

/* Ends the tool with errno's message. `doing` is "make", "write" or "read". */
_Noreturn void temporary_fail(const char *doing);

#endif

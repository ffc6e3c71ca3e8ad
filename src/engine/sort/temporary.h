/* Files in TMPDIR that have no name, so nothing is left however a tool ends. */
#ifndef WEIR_SORT_TEMPORARY_H
#define WEIR_SORT_TEMPORARY_H

/* A descriptor, or -1 with the reason in errno. */
int temporary_open(void);

/* Ends the tool, because it could not "make", "write" or "read" one. */
_Noreturn void temporary_fail(const char *doing);

#endif

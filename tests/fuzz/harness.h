/* What the fuzz targets share: how to survive die() and compare engines. */
#ifndef WEIR_FUZZ_HARNESS_H
#define WEIR_FUZZ_HARNESS_H

#include "engine/tool.h"

#define REQUIRE(truth) ((truth) ? (void)0 : broken(#truth, __FILE__, __LINE__))

_Noreturn void broken(const char *truth, const char *file, int line);

/* Each target defines this. The input is padded, and memory freed after. */
void fuzz(struct text input);

/* Removes the first line, and returns it padded and ended by a NUL. */
struct text take_line(struct text *);

/* A commit that adds the batch's output to what the engines must agree on. */
bool record_output(void *context, struct batch *, void *scratch);

/* A target may set this, to add to the options that the input chooses. */
extern void (*adjust_options)(struct table_options *);

/*
 * Reads a table with the scalar parser, and again with each instruction set in
 * reads of various sizes. Output, warnings and errors must all be the same. The
 * first two bytes choose the options and the sizes.
 */
void compare_engines(struct text input, binder *, void (*job)(struct table *));

#endif

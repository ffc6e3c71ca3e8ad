/* Keeps users' text from acting as codes on a terminal, or as HTML or SVG. */
#ifndef WEIR_BASE_MARKUP_H
#define WEIR_BASE_MARKUP_H

#include "lib/base/buffer.h"

/* Appends the text, with control codes and invalid bytes as escapes. */
void add_visible(struct buffer *out, struct text text);

/* Appends a text that has no control codes, so that it cannot be markup. */
void add_markup_text(struct buffer *out, struct text text);

#endif

/* Reading regular files for a second time. */
#ifndef WEIR_SERIES_REREAD_H
#define WEIR_SERIES_REREAD_H

#include "engine/tool.h"

bool can_reread(const struct table *);

/* Takes a table that has been run through the tool again, with no messages. */
void reread(const struct table *, const struct tool *);

#endif

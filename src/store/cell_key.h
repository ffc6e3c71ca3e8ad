/* A cell as a sort key, which serves as well to look it up. */
#ifndef WEIR_STORE_CELL_KEY_H
#define WEIR_STORE_CELL_KEY_H

#include "cell/values.h"

/* For a map. Appends nothing for an empty cell or a missing value. */
bool add_cell_key(struct buffer *, struct batch *, size_t row, size_t column,
    enum type, enum strictness);

#endif

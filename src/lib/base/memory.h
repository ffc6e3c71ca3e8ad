/* Allocation that succeeds or ends the tool. */
#ifndef WEIR_BASE_MEMORY_H
#define WEIR_BASE_MEMORY_H

#include "lib/base/compiler.h"

void *allocate(size_t count, size_t size); /* zeroed */
void *reallocate(void *, size_t count, size_t size);

/* Makes an array hold at least `count` items; the new ones are zero. */
void *enlarge(void *, size_t *capacity, size_t count, size_t size);

#define ENLARGE(array, capacity, count)    \
	((array) = (count) <= (capacity) ? \
		(array) :                  \
		enlarge((array), &(capacity), (count), sizeof(*(array))))

#define HUGE_PAGE ((size_t)2 << 20)

/* Zeroed, for memory that is read at random: whole huge pages are aligned. */
void *allocate_table(size_t bytes);
void *enlarge_table(void *, size_t *capacity, size_t count, size_t size);

#endif

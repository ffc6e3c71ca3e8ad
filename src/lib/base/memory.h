/* Allocation that succeeds or ends the tool. Release the memory with free. */
#ifndef WEIR_BASE_MEMORY_H
#define WEIR_BASE_MEMORY_H

#include "lib/base/compiler.h"

void *allocate(size_t count, size_t size); /* zeroed */
void *reallocate(void *memory, size_t count, size_t size);

/*
 * Grows `array` to at least `count` items, zeroes the new items, and updates
 * *capacity. The array must not already be larger; ENLARGE tests for that.
 */
void *enlarge(void *array, size_t *capacity, size_t count, size_t size);

#define ENLARGE(array, capacity, count)    \
	((array) = (count) <= (capacity) ? \
		(array) :                  \
		enlarge((array), &(capacity), (count), sizeof(*(array))))

#define HUGE_PAGE ((size_t)2 << 20)

/*
 * Like allocate and enlarge, for tables that are read at random. An allocation
 * of whole huge pages is aligned to a huge page. What enlarge_table returns
 * must never be freed, and takes memory only as it is used.
 */
void *allocate_table(size_t bytes);
void *enlarge_table(void *array, size_t *capacity, size_t count, size_t size);

#endif

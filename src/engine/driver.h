/* Reads one file in blocks, on as many threads as suit it. */
#ifndef WEIR_ENGINE_DRIVER_H
#define WEIR_ENGINE_DRIVER_H

#include "csv/column/infer.h"
#include "csv/read/fill.h"
#include "engine/tool.h"

/* One block's work: first on any thread, then at its turn. */

struct block_work {
	struct block_chain blocks;
	struct batch batch;
	struct parser parser;
	void *scratch;
	size_t version;    /* the table's, before the map */
	size_t empty_rows; /* left out of the last map */
	bool filled;       /* the batch holds the block, if that starts a row */
	bool mapped;       /* and the map met no trouble */
};

/* What carries over from turn to turn. */
struct run_state {
	struct table *table;
	struct tool tool;

	struct fill_state fill;
	struct inference inference;
	atomic_bool ended; /* by --until: the rest of the file is passed over */
	atomic_size_t rows; /* of this file, so far */
};

/* Guesses that the block starts a row, and does all that can be done ahead. */
void map_block(const struct run_state *, struct block_work *);

/* Checks the guess, redoes what it must, and commits. False stops the run. */
bool commit_block(struct run_state *, struct block_work *);

struct driver;

/* As -j and the CPUs allow. */
size_t usable_threads(void);

struct driver *driver_new(struct run_state *);

/* Takes the open file to its end; false if the tool stopped before that. */
bool drive(struct driver *);

#endif

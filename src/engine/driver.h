/*
 * The engine's internals. driver.c hands the blocks of a file to threads, and
 * commit.c does the work on each block.
 */
#ifndef WEIR_ENGINE_DRIVER_H
#define WEIR_ENGINE_DRIVER_H

#include "csv/column/infer.h"
#include "csv/read/fill.h"
#include "engine/tool.h"

/* A block in flight, with what map_block leaves for commit_block. */
struct block_work {
	struct block_chain blocks; /* the block, and access to later blocks */
	struct batch batch;
	struct parser parser; /* for a block that the scanner refuses */
	void *scratch;
	size_t version;    /* the table's version before the map */
	size_t empty_rows; /* deselected before the latest map */
	bool filled;       /* the batch is right, if the block starts a row */
	bool mapped;       /* the map took all rows without a cell error */
};

/* The state that passes from commit to commit. map_block may only read it. */
struct run_state {
	struct table *table;
	struct tool tool;

	struct fill_state fill;
	struct inference inference;
	atomic_bool ended;  /* --until matched; ignore the rest of the file */
	atomic_size_t rows; /* of this file, so far */
};

/* Splits and maps a block speculatively. Any thread may call. */
void map_block(const struct run_state *run, struct block_work *work);

/*
 * Redoes whatever map_block got wrong, and commits the rows. Blocks must come
 * in input order, one at a time. Returns false if the tool stopped.
 */
bool commit_block(struct run_state *run, struct block_work *work);

/* A driver serves all files of a run, and is never freed. */
struct driver *driver_new(struct run_state *run);

/*
 * Reads, maps and commits the open file. Returns false if the tool stopped
 * early, in which case other threads may still be reading or mapping.
 */
bool drive(struct driver *d);

#endif

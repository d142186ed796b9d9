/*
 * Reads the data file. After a failure every call gives zero or nothing, so a caller need only check before it uses
 * what it has read.
 */
#ifndef READER_H
#define READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "linkage.h"

typedef struct Block Block;

typedef struct {
    const unsigned char *next;
    size_t left;
    /* Why reading has stopped; NULL while it has not. */
    const char *failure;
    /* All that was allocated, until releaseAll. */
    Block *blocks;
} Reader;

/* Stops the reader unless the condition holds. Returns whether it can go on. */
INTERNAL bool expect(Reader *reader, bool condition);

/* Zeroed memory; NULL after a failure. */
INTERNAL void *allocate(Reader *reader, size_t count, size_t size);
INTERNAL void releaseAll(Reader *reader);

/* Reads the name and the version of the format, and verifies the checksum of the rest. */
INTERNAL void readHeader(Reader *reader);

/* A number from low to high, inclusive. */
INTERNAL int readInteger(Reader *reader, int low, int high);
INTERNAL bool readFlag(Reader *reader);
INTERNAL double readNumber(Reader *reader);
INTERNAL const char *readText(Reader *reader);

/* Reads the length of a list, and gives room for its elements. */
INTERNAL void *readList(Reader *reader, int *count, size_t size);
INTERNAL double *readColumn(Reader *reader, int *count);

#endif

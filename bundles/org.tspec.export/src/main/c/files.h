/* Finds and reads the FMU's resources. Paths are in UTF-8, and the caller frees each result. */
#ifndef FILES_H
#define FILES_H

#include <stddef.h>

#include "linkage.h"

/* NULL if the file cannot be read. */
INTERNAL unsigned char *readFile(const char *folder, const char *name, size_t *size);

/* The path of a file: URI. Anything else is taken for a path already. */
INTERNAL char *pathOfUri(const char *uri);

#endif

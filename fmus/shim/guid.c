#include "guid.h"

#include <stdint.h>
#include <stdio.h>

#include "model.h"

/* The hash is 64-bit FNV-1a. */
static const uint64_t EMPTY_HASH = 0xcbf29ce484222325u;

static uint64_t hashByte(uint64_t hash, unsigned char byte) {
    return (hash ^ byte) * 0x100000001b3u;
}

static uint64_t hashText(uint64_t hash, const char *text) {
    while (*text) {
        hash = hashByte(hash, (unsigned char) *text++);
    }
    return hashByte(hash, 0);
}

static unsigned word(uint64_t hash, int index) {
    return (unsigned) (hash >> 16 * index) & 0xffff;
}

Guid modelGuid(void) {
    uint64_t name = hashText(EMPTY_HASH, model.name);
    uint64_t table = EMPTY_HASH;
    for (size_t i = 0; i < model.variableCount; i++) {
        const Variable *variable = &model.variables[i];
        table = hashByte(hashByte(hashText(table, variable->name), variable->type), variable->causality);
    }
    Guid guid;
    snprintf(guid.text, sizeof guid.text, "{%04x%04x-%04x-%04x-%04x-%04x%04x%04x}",
             word(name, 3), word(name, 2), word(name, 1), word(name, 0),
             word(table, 3), word(table, 2), word(table, 1), word(table, 0));
    return guid;
}

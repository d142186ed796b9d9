#include "reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "TSPECFMU"
#define FORMAT 3

struct Block {
    Block *next;
    double content[];
};

static bool require(Reader *reader, bool condition, const char *failure) {
    if (!condition && !reader->failure) {
        reader->failure = failure;
    }
    return !reader->failure;
}

bool expect(Reader *reader, bool condition) {
    return require(reader, condition, "resources/tspec.bin is damaged; export the FMU again");
}

void *allocate(Reader *reader, size_t count, size_t size) {
    if (!expect(reader, count <= (SIZE_MAX - sizeof(Block)) / size)) {
        return NULL;
    }
    Block *block = calloc(1, sizeof(Block) + count * size);
    if (!block) {
        require(reader, false, "there is not enough memory");
        return NULL;
    }
    block->next = reader->blocks;
    reader->blocks = block;
    return block->content;
}

void releaseAll(Reader *reader) {
    while (reader->blocks) {
        Block *block = reader->blocks;
        reader->blocks = block->next;
        free(block);
    }
}

static uint64_t readBytes(Reader *reader, size_t count) {
    uint64_t value = 0;
    if (expect(reader, count <= reader->left)) {
        for (size_t index = 0; index < count; index++) {
            value |= (uint64_t) *reader->next++ << (8 * index);
        }
        reader->left -= count;
    }
    return value;
}

/* CRC-32, as in ZIP. */
static uint32_t checksum(const unsigned char *bytes, size_t count) {
    uint32_t sum = UINT32_MAX;
    for (size_t index = 0; index < count; index++) {
        sum ^= bytes[index];
        for (int bit = 0; bit < 8; bit++) {
            sum = (sum >> 1) ^ (sum & 1 ? 0xedb88320u : 0);
        }
    }
    return ~sum;
}

void readHeader(Reader *reader) {
    for (const char *letter = MAGIC; *letter; letter++) {
        expect(reader, readBytes(reader, 1) == (uint64_t) *letter);
    }
    require(reader, readBytes(reader, 4) == FORMAT, "resources/tspec.bin is from another version of TSpec");
    uint64_t stated = readBytes(reader, 4);
    expect(reader, stated == checksum(reader->next, reader->left));
}

int readInteger(Reader *reader, int low, int high) {
    int64_t value = (int64_t) (readBytes(reader, 4) ^ 0x80000000u) + INT32_MIN;
    return expect(reader, value >= low && value <= high) ? (int) value : 0;
}

bool readFlag(Reader *reader) {
    return readInteger(reader, 0, 1);
}

double readNumber(Reader *reader) {
    uint64_t bits = readBytes(reader, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Each element takes a byte at least, so a damaged length cannot claim much memory. */
void *readList(Reader *reader, int *count, size_t size) {
    int length = readInteger(reader, 0, reader->left < INT_MAX / 4 ? (int) reader->left : INT_MAX / 4);
    void *elements = allocate(reader, (size_t) length + 1, size);
    *count = elements ? length : 0;
    return elements;
}

const char *readText(Reader *reader) {
    int length;
    unsigned char *text = readList(reader, &length, 1);
    for (int index = 0; index < length; index++) {
        text[index] = (unsigned char) readBytes(reader, 1);
    }
    return text ? (const char *) text : "";
}

double *readColumn(Reader *reader, int *count) {
    double *values = readList(reader, count, sizeof *values);
    for (int index = 0; index < *count; index++) {
        values[index] = readNumber(reader);
    }
    return values;
}

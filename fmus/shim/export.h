/* What the FMI versions share in how a library shows itself. */
#ifndef EXPORT_H
#define EXPORT_H

#include <stdbool.h>
#include <string.h>

#define LOG_CATEGORY_REMARK "logEvents"
#define LOG_CATEGORY_ERROR "logStatusError"

/* Whether an importer's list of log categories includes that of remarks. An empty list means all. */
static inline bool concernsRemarks(size_t count, const char *const categories[]) {
    bool found = count == 0;
    for (size_t i = 0; i < count; i++) {
        found |= strcmp(categories[i], LOG_CATEGORY_REMARK) == 0;
    }
    return found;
}

#if defined(_WIN32)
#define EXPORTED __declspec(dllexport)
#elif defined(__GNUC__)
#define EXPORTED __attribute__((visibility("default")))
#else
#define EXPORTED
#endif

#define JOIN_TOKENS(prefix, name) prefix##name
#define JOIN_EXPANDED(prefix, name) JOIN_TOKENS(prefix, name)

#endif

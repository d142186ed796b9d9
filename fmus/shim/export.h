/* What the FMI versions share in how a library shows itself. */
#ifndef EXPORT_H
#define EXPORT_H

#define LOG_CATEGORY_REMARK "logEvents"
#define LOG_CATEGORY_ERROR "logStatusError"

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

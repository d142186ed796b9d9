/*
 * Who can see a function. Whatever flags an importer compiles with, only those of FMI leave the library: any other
 * could be mistaken for its namesake in the importer or in the C library.
 */
#ifndef LINKAGE_H
#define LINKAGE_H

#if defined(_WIN32)
#define EXPORTED __declspec(dllexport)
#define INTERNAL
#elif defined(__GNUC__)
#define EXPORTED __attribute__((visibility("default")))
#define INTERNAL __attribute__((visibility("hidden")))
#else
#define EXPORTED
#define INTERNAL
#endif

#endif

#include "files.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Windows' fopen takes the local code page, in which some importers do give the path. */
static FILE *openFile(const char *path) {
    int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    wchar_t *wide = length > 0 ? calloc((size_t) length, sizeof *wide) : NULL;
    FILE *file = wide && MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length) ? _wfopen(wide, L"rb") : NULL;
    free(wide);
    return file ? file : fopen(path, "rb");
}
#else
static FILE *openFile(const char *path) {
    return fopen(path, "rb");
}
#endif

unsigned char *readFile(const char *folder, const char *name, size_t *size) {
    size_t room = strlen(folder) + strlen(name) + 2;
    char *path = malloc(room);
    FILE *file = path && snprintf(path, room, "%s/%s", folder, name) > 0 ? openFile(path) : NULL;
    free(path);
    if (!file) {
        return NULL;
    }
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    unsigned char *bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t) length + 1) : NULL;
    if (bytes) {
        *size = fread(bytes, 1, (size_t) length, file);
    }
    fclose(file);
    return bytes;
}

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

/* Importers write file:/a, file:///a, file://localhost/a and file://C:/a. A host stays, as Windows names a share so. */
static const char *withoutScheme(const char *uri) {
    const char *path = after(after(uri, "file:"), "//localhost");
    path += strncmp(path, "///", 3) == 0 ? 2 : 0;
#ifdef _WIN32
    const char *drive = path + strspn(path, "/");
    path = drive[0] && drive[1] == ':' ? drive : path;
#endif
    return path;
}

char *pathOfUri(const char *uri) {
    const char *source = withoutScheme(uri);
    char *path = calloc(strlen(source) + 1, 1);
    for (char *target = path; target && *source; target++) {
        if (source[0] == '%' && isxdigit((unsigned char) source[1]) && isxdigit((unsigned char) source[2])) {
            *target = (char) strtol((char[]) {source[1], source[2], '\0'}, NULL, 16);
            source += 3;
        } else {
            *target = *source++;
        }
    }
    return path;
}

#ifndef GUID_H
#define GUID_H

typedef struct {
    char text[sizeof "{00000000-0000-0000-0000-000000000000}"];
} Guid;

/* A hash of the model's name and interface, by which a library recognises its own model description. */
Guid modelGuid(void);

#endif

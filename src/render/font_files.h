/* Finding the interface's typeface, and others for the characters that it lacks. */
#pragma once

#include "render/text.h"

/* Inter, or failing that DejaVu Sans, under BYWAY_FONTS if that is set and else in the usual folders. The caller frees
 * the path. */
char *font_file_find(FontWeight weight, Error *error);

/* All the installed fonts, in fontconfig's order of preference. */
typedef struct Fallbacks Fallbacks;

typedef struct {
    const char *path; /* NULL for none */
    int index;        /* of the face within the file */
} FontFile;

Fallbacks *fallbacks_create(FontWeight weight);
void fallbacks_free(Fallbacks *fallbacks);
/* The path is lent. */
FontFile fallbacks_find(const Fallbacks *fallbacks, uint32_t character);

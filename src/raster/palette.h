/* Choosing a few colours to stand for many, by median cut. */
#pragma once

#include "base/colour.h"

enum { MOST_PALETTE_COLOURS = 255 };

typedef struct ColourCensus ColourCensus;

ColourCensus *census_create(void);
void census_free(ColourCensus *census);

void census_clear(ColourCensus *census);
void census_count(ColourCensus *census, Colour colour);
/* Returns how many it chose. A rare colour that is far from the rest, such as a lamp's, gets a place of its own. */
int census_choose(ColourCensus *census, Colour palette[MOST_PALETTE_COLOURS]);
/* Where in that palette a colour that was counted has gone. */
int census_place(const ColourCensus *census, Colour colour);

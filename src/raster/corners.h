/* The corners of the shapes that a vectoriser has open, linked into rings as the scan finds them. */
#pragma once

#include "raster/vectorizer.h"

/* Stands for every corner of what is skipped, so that it can be linked like any other. */
enum { NO_CORNER = 0 };

typedef struct {
    GridPoint point;
    int next;    /* round its ring */
    int sibling; /* in its list */
    int twin;    /* at the same point, where two cells of one value meet only diagonally */
    bool begins_part, in_hand, traced;
} Corner;

/* A zeroed list is empty. */
typedef struct {
    int first, last;
} CornerList;

/* Zeroed corners are ready. */
typedef struct {
    ARRAY(Corner) all;
    CornerList spare;
    Shape traced;
} Corners;

int corners_add(Corners *corners, CornerList *list, GridPoint point);
/* Whichever list begins earlier in the scan comes first, so a shape's list always begins on its outline. */
CornerList corners_join(Corners *corners, CornerList one, CornerList other);
/* Uses up a list of one or more whole parts. The shape is lent until the next call. */
const Shape *corners_trace(Corners *corners, CornerList list, double value);
void corners_free(Corners *corners);

#include "osm/side.h"

#include "base/polygon.h"
#include "osm/survey.h"

/* Where traffic keeps left, as {longitude, latitude}. Longitudes run on past 180 to cross the antimeridian. */

static const Vec2 BRITISH_ISLES[] = {
    {-11, 49.3}, {-2.8, 49.1}, {-1.97, 49.1}, {-2.05, 49.85}, {0.5, 50.3}, {1.5, 51},
    {2.2, 52},   {2.2, 53},    {0, 61.1},     {-2, 61.1},     {-9, 58.5},  {-11, 55},
};

static const Vec2 SOUTH_ASIA[] = {
    {61.6, 24.8},   {61.8, 26.2},  {63.2, 26.7}, {62.8, 28.2}, {60.9, 29.85},  {62.5, 29.4},  {66.3, 29.85},
    {66.4, 30.95},  {69.3, 31.9},  {70.2, 33.3}, {69.9, 34},   {71.1, 34.05},  {71.6, 35.2},  {71.3, 36.1},
    {72.6, 36.85},  {75.4, 36.95}, {77.8, 35.5}, {79.4, 32.6}, {78.8, 31.3},   {81, 30.25},   {82, 30.3},
    {84, 29.3},     {86, 28},      {88.1, 27.9}, {88.8, 28.1}, {88.95, 27.35}, {89.7, 28.25}, {91.7, 27.8},
    {94.5, 29.3},   {96.2, 29.3},  {97.3, 28.2}, {97, 27.1},   {96.1, 27.2},   {95.1, 26.5},  {94.6, 25.2},
    {94.15, 23.85}, {93.4, 24},    {93.1, 22.2}, {92.6, 22},   {92.65, 21.3},  {92.25, 21.3}, {92.35, 20.7},
    {92, 15},       {94.3, 13.8},  {94.3, 6.3},  {74, -1},     {72, -1},       {70, 15},
};

static const Vec2 THAILAND_TO_NEW_ZEALAND[] = {
    {98.58, 9.97},   {98.75, 10.6},    {99.6, 11.8},   {99.15, 13.1},   {99.1, 13.8},     {98.2, 15.05},
    {98.6, 15.4},    {98.85, 16.3},    {98.53, 16.7},  {97.4, 18.5},    {97.75, 18.6},    {97.9, 19.6},
    {99, 19.8},      {99.5, 20.35},    {99.95, 20.45}, {100.5, 20.15},  {100.5, 19.5},    {101.25, 19.55},
    {101, 17.55},    {101.6, 17.9},    {102.1, 18.2},  {102.45, 17.97}, {102.58, 17.955}, {102.61, 17.93},
    {102.61, 17.83}, {102.75, 17.895}, {103.05, 18},   {103.35, 18.42}, {104, 18.3},      {104.8, 17.42},
    {104.74, 16.55}, {105.6, 15.7},    {105.5, 14.5},  {105.1, 14.25},  {103.2, 14.33},   {102.55, 13.65},
    {102.35, 13.4},  {102.5, 12.65},   {102.9, 11.65}, {102.5, 10},     {105, 7},         {112, 6},
    {116.8, 7.55},   {117.7, 7.4},     {119.4, 5.4},   {119.2, 4.5},    {127.3, 4.9},     {135, 1.5},
    {150, 0},        {157, -4},        {168, -9},      {168, -12.5},    {162, -13},       {157, -20},
    {165, -26},      {180, -29},       {185, -44},     {170, -53},      {110, -45},       {96, -13},
    {94.5, 6},       {97.3, 8},        {97.4, 9.6},
};

static const Vec2 JAPAN[] = {
    {122.7, 24},     {142.5, 24},     {142.5, 34},   {146, 43.2}, {145.35, 43.6},
    {145.4, 44.45},  {142, 45.7},     {140.5, 45.6}, {137.5, 39}, {133, 36.6},
    {129.45, 34.85}, {129.05, 34.55}, {128.3, 32.7}, {126, 27},   {122.7, 24.7},
};

static const Vec2 HONG_KONG[] = {
    {113.82, 22.15}, {114.5, 22.13},   {114.45, 22.56}, {114.23, 22.555}, {114.16, 22.56},
    {114.11, 22.53}, {114.05, 22.503}, {113.98, 22.49}, {113.87, 22.42},
};

static const Vec2 MACAU[] = {
    {113.528, 22.18}, {113.54, 22.217}, {113.565, 22.215}, {113.6, 22.16},
    {113.59, 22.105}, {113.55, 22.105}, {113.545, 22.16},
};

static const Vec2 SOUTHERN_AND_EASTERN_AFRICA[] = {
    {11.5, -17.25}, {14, -17.4},   {18.4, -17.4},  {19.8, -17.87}, {20.8, -18},    {23.3, -17.6},  {22, -16.2},
    {22, -13},      {24, -13},     {24, -10.9},    {25.3, -11.3},  {27.2, -11.7},  {27.6, -12.25}, {28.5, -12.5},
    {29, -13.4},    {29.8, -13.4}, {29.8, -12.2},  {29, -12.35},   {28.4, -11.6},  {28.6, -10.5},  {28.4, -9.2},
    {28.9, -8.5},   {30.6, -8.2},  {29.5, -6},     {29.4, -4.45},  {30, -4.3},     {30.8, -3.2},   {30.45, -2.7},
    {30.85, -2.3},  {30.8, -1.6},  {30.45, -1.05}, {29.95, -1.45}, {29.58, -1.39}, {29.7, 0},      {29.95, 0.8},
    {31.3, 2.15},   {30.75, 2.45}, {30.85, 3.5},   {32.2, 3.55},   {33.5, 3.75},   {34.4, 4.6},    {35.9, 4.6},
    {38.1, 3.6},    {39.5, 3.4},   {40.8, 4.25},   {41.9, 3.98},   {41, 2.8},      {41, -0.85},    {41.6, -1.7},
    {41.5, -15},    {36, -28},     {30, -36},      {16, -36},
};

static const Vec2 GUYANA_AND_SURINAME[] = {
    {-59.8, 8.6}, {-56, 6.6},   {-53.95, 5.9}, {-54.04, 5.52}, {-54.45, 4.8},  {-54, 3.5},     {-54.5, 2.3},
    {-56, 1.85},  {-58.8, 1.2}, {-59.75, 1.9}, {-59.98, 2.7},  {-59.81, 3.38}, {-59.55, 3.95}, {-60.15, 4.5},
    {-60, 5.1},   {-60.7, 5.2}, {-61.4, 5.95}, {-61.1, 6.7},   {-60.3, 7.1},   {-60.7, 7.5},
};

static const Vec2 BAHAMAS_TO_TURKS_AND_CAICOS[] = {
    {-79.4, 27.4}, {-76.8, 27.4}, {-70.8, 21.9}, {-70.8, 20.8}, {-73.9, 20.7}, {-78.2, 23.6}, {-79.4, 25.3},
};

static const struct {
    const Vec2 *points;
    int count;
} OUTLINES[] = {
    {BRITISH_ISLES, COUNT_OF(BRITISH_ISLES)},
    {SOUTH_ASIA, COUNT_OF(SOUTH_ASIA)},
    {THAILAND_TO_NEW_ZEALAND, COUNT_OF(THAILAND_TO_NEW_ZEALAND)},
    {JAPAN, COUNT_OF(JAPAN)},
    {HONG_KONG, COUNT_OF(HONG_KONG)},
    {MACAU, COUNT_OF(MACAU)},
    {SOUTHERN_AND_EASTERN_AFRICA, COUNT_OF(SOUTHERN_AND_EASTERN_AFRICA)},
    {GUYANA_AND_SURINAME, COUNT_OF(GUYANA_AND_SURINAME)},
    {BAHAMAS_TO_TURKS_AND_CAICOS, COUNT_OF(BAHAMAS_TO_TURKS_AND_CAICOS)},
};

static const Box ISLANDS[] = {
    {{14.1, 35.7}, {14.7, 36.2}},       /* Malta */
    {{32.1, 34.4}, {34.7, 35.8}},       /* Cyprus */
    {{56.4, -20.7}, {63.6, -10.2}},     /* Mauritius */
    {{52, -7.5}, {56.5, -3.5}},         /* Seychelles */
    {{-14.6, -37.6}, {-5.4, -7.7}},     /* Saint Helena, Ascension and Tristan da Cunha */
    {{-61.6, -55}, {-35.5, -50.8}},     /* Falkland Islands and South Georgia */
    {{-65, 32.1}, {-64.5, 32.5}},       /* Bermuda */
    {{-81.6, 19.1}, {-79.6, 19.9}},     /* Cayman Islands */
    {{-78.5, 17.6}, {-76, 18.7}},       /* Jamaica */
    {{-65.1, 17.6}, {-64.2, 18.8}},     /* Virgin Islands */
    {{-63.3, 18.145}, {-62.9, 18.35}},  /* Anguilla */
    {{-62.9, 16.6}, {-61.6, 17.45}},    /* Saint Kitts, Montserrat and Antigua */
    {{-62, 17.45}, {-61.6, 17.8}},      /* Barbuda */
    {{-61.6, 15.1}, {-61.1, 15.7}},     /* Dominica */
    {{-61.9, 11.9}, {-59.3, 14.2}},     /* Saint Lucia to Grenada, and Barbados */
    {{-61.8, 10.02}, {-60.4, 11.4}},    /* Trinidad and Tobago */
    {{166.7, -2.9}, {177, 3.5}},        /* Nauru and the Gilbert Islands */
    {{176, -10.9}, {180, -5.5}},        /* Tuvalu */
    {{176.7, -22.5}, {190.5, -15.4}},   /* Fiji, Tonga and Niue */
    {{-173, -14.2}, {-171.2, -13.3}},   /* Samoa */
    {{-172.7, -9.6}, {-171, -2.6}},     /* Tokelau and the Phoenix Islands */
    {{-166, -22.1}, {-157, 4.9}},       /* Cook Islands and the Line Islands */
    {{-130.9, -25.2}, {-124.6, -23.8}}, /* Pitcairn */
};

static bool is_in_left_region(Vec2 point) {
    for (int i = 0; i < COUNT_OF(OUTLINES); i++)
        if (ring_contains(OUTLINES[i].points, OUTLINES[i].count, point))
            return true;
    for (int i = 0; i < COUNT_OF(ISLANDS); i++)
        if (box_contains(ISLANDS[i], point))
            return true;
    return false;
}

bool osm_drives_on_left_at(OsmPosition position) {
    return is_in_left_region((Vec2){position.longitude, position.latitude}) ||
           is_in_left_region((Vec2){position.longitude + 360, position.latitude});
}

bool osm_drives_on_left(const OsmData *data) {
    /* On a few streets the tag marks an exception, so it counts only when most have it. */
    int streets = 0;
    int left_streets = 0;
    int right_streets = 0;
    array_each(way, &data->ways) {
        if (!osm_is_drivable(way->tags))
            continue;
        streets++;
        left_streets += osm_tag_is(way->tags, "driving_side", "left");
        right_streets += osm_tag_is(way->tags, "driving_side", "right");
    }
    if (2 * left_streets > streets || 2 * right_streets > streets)
        return left_streets > right_streets;

    /* Near a border, an extract holds the boundaries of both countries. */
    bool left = false;
    bool right = false;
    array_each(relation, &data->relations) {
        left |= osm_tag_is(relation->tags, "driving_side", "left");
        right |= osm_tag_is(relation->tags, "driving_side", "right");
    }
    return left != right ? left : osm_drives_on_left_at(osm_centre(data));
}

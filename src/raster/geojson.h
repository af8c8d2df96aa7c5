/* Writes a GeoJSON FeatureCollection as it goes, one feature to a line. Within a feature, give its properties, and
 * then its geometry with lists nested as its type needs. Failures to write are left in the file's error flag. */
#pragma once

#include "base/vec2.h"

#include <stdio.h>

/* In degrees, about a centimetre. */
enum { GEOJSON_USUAL_DECIMALS = 7 };

typedef struct {
    FILE *file;
    int decimals; /* of coordinates */
    double scale;
    bool follows; /* something has been written in the open list or object */
} GeoJson;

/* `crs` is NULL for RFC 7946. Otherwise it is named as in the GeoJSON of 2008, which GDAL and QGIS still read. */
GeoJson geojson_begin(FILE *file, int decimals, const char *crs);
void geojson_end(GeoJson *json);

void geojson_begin_feature(GeoJson *json);
/* A number that is not finite is null. With `single`, it has no more digits than a float needs. */
void geojson_number(GeoJson *json, const char *name, double number, bool single);
void geojson_text(GeoJson *json, const char *name, const char *text);
void geojson_boolean(GeoJson *json, const char *name, bool value);

void geojson_begin_geometry(GeoJson *json, const char *type);
void geojson_open_list(GeoJson *json);
void geojson_point(GeoJson *json, Vec2 point);
void geojson_close_list(GeoJson *json);
void geojson_end_feature(GeoJson *json);

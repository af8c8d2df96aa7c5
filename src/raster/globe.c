#include "raster/globe.h"

#include "raster/geo_library.h"

#include <stdio.h>

typedef struct {
    GeoLibrary geo;
    PJ *operation;
} Transformer;

static Vec2 transform(const Transformer *transformer, PJ_DIRECTION direction, Vec2 point) {
    PJ_COORD result = transformer->geo.proj_trans(transformer->operation, direction,
                                                  (PJ_COORD){.v = {point.x, point.y, 0, HUGE_VAL}});
    return (Vec2){result.xy.x, result.xy.y};
}

static Vec2 to_degrees(void *context, Vec2 point) {
    return transform(context, PJ_FWD, point);
}

static Vec2 from_degrees(void *context, Vec2 degrees) {
    return transform(context, PJ_INV, degrees);
}

/* PROJ takes a string of parameters for an operation, unless it is told otherwise. */
static PJ *create_system(const GeoLibrary *geo, const char *crs) {
    size_t size = strlen(crs) + sizeof " +type=crs";
    char *text = NEW_MANY(char, size);
    snprintf(text, size, "%s%s", crs, crs[0] == '+' && !strstr(crs, "type=crs") ? " +type=crs" : "");
    PJ *system = geo->proj_create(geo->context, text);
    free(text);
    return system;
}

/* Rasters have east or longitude first, whatever order their system prescribes. */
static PJ *create_operation(const GeoLibrary *geo, const char *crs, Error *error) {
    PJ *source = create_system(geo, crs);
    PJ *target = geo->proj_create(geo->context, "EPSG:4326");
    PJ *strict =
        source && target ? geo->proj_create_crs_to_crs_from_pj(geo->context, source, target, NULL, NULL) : NULL;
    PJ *operation = strict ? geo->proj_normalize_for_visualization(geo->context, strict) : NULL;
    int shown = (int)lesser((double)strcspn(crs, "\r\n"), 60);
    if (!target)
        error_set(error, "PROJ cannot find its database, proj.db");
    else if (!source)
        error_set(error, "'%.*s' is not a coordinate system that PROJ knows; name one as in EPSG:32633", shown, crs);
    else if (!operation)
        error_set(error, "the coordinate system '%.*s' does not lead to longitude and latitude", shown, crs);
    geo->proj_destroy(strict);
    geo->proj_destroy(target);
    geo->proj_destroy(source);
    return operation;
}

bool globe_open(Globe *globe, const char *crs, Error *error) {
    *globe = (Globe){0};
    GeoLibrary geo;
    if (!geo_library_open(&geo, error))
        return false;
    PJ *operation = create_operation(&geo, crs, error);
    if (!operation) {
        geo_library_close(&geo);
        return false;
    }
    Transformer *transformer = NEW(Transformer);
    *transformer = (Transformer){geo, operation};
    *globe = (Globe){transformer, to_degrees, from_degrees};
    return true;
}

void globe_close(Globe *globe) {
    Transformer *transformer = globe->context;
    if (!transformer)
        return;
    transformer->geo.proj_destroy(transformer->operation);
    geo_library_close(&transformer->geo);
    free(transformer);
    *globe = (Globe){0};
}

#include "raster/geojson.h"

#include "base/quoting.h"

#include <float.h>
#include <stdint.h>

#define LARGEST_WHOLE 9e15 /* that a double holds exactly */

enum { LONGEST_NUMBER = 32 };

static void separate(GeoJson *json) {
    if (json->follows)
        putc_unlocked(',', json->file);
    json->follows = true;
}

static void write_name(GeoJson *json, const char *name) {
    separate(json);
    quote_json(json->file, name);
    putc_unlocked(':', json->file);
}

GeoJson geojson_begin(FILE *file, int decimals, const char *crs) {
    fputs("{\"type\":\"FeatureCollection\",", file);
    if (crs) {
        fputs("\"crs\":{\"type\":\"name\",\"properties\":{\"name\":", file);
        quote_json(file, crs);
        fputs("}},", file);
    }
    fputs("\"features\":[", file);
    return (GeoJson){.file = file, .decimals = decimals, .scale = pow(10, decimals)};
}

void geojson_end(GeoJson *json) {
    fputs("\n]}\n", json->file);
}

void geojson_begin_feature(GeoJson *json) {
    separate(json);
    fputs_unlocked("\n{\"type\":\"Feature\",\"properties\":{", json->file);
    json->follows = false;
}

void geojson_number(GeoJson *json, const char *name, double number, bool single) {
    write_name(json, name);
    char text[LONGEST_NUMBER] = "null";
    if (fabs(number) < LARGEST_WHOLE && number == floor(number))
        snprintf(text, sizeof text, "%lld", (long long)number);
    else if (isfinite(number))
        for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
            snprintf(text, sizeof text, "%.*g", digits, number);
            if ((single ? strtof(text, NULL) : strtod(text, NULL)) == number)
                break;
        }
    fputs_unlocked(text, json->file);
}

void geojson_text(GeoJson *json, const char *name, const char *text) {
    write_name(json, name);
    quote_json(json->file, text);
}

void geojson_boolean(GeoJson *json, const char *name, bool value) {
    write_name(json, name);
    fputs(value ? "true" : "false", json->file);
}

void geojson_begin_geometry(GeoJson *json, const char *type) {
    fprintf(json->file, "},\"geometry\":{\"type\":\"%s\",\"coordinates\":", type);
    json->follows = false;
}

void geojson_open_list(GeoJson *json) {
    separate(json);
    putc_unlocked('[', json->file);
    json->follows = false;
}

static char take_digit(uint64_t *digits) {
    char digit = (char)('0' + *digits % 10);
    *digits /= 10;
    return digit;
}

/* Writes backwards from `end` and returns the start. printf would take most of a vectoriser's time. */
static char *format_coordinate(const GeoJson *json, double number, char *end) {
    double scaled = fabs(number) * json->scale;
    if (!(scaled < LARGEST_WHOLE)) {
        char text[LONGEST_NUMBER];
        int length = snprintf(text, sizeof text, "%.17g", number);
        return memcpy(end - length, text, (size_t)length);
    }
    uint64_t digits = (uint64_t)llrint(scaled);
    bool is_negative = number < 0 && digits > 0;
    int decimals = json->decimals;
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    if (decimals > 0) {
        for (; decimals > 0; decimals--)
            *--end = take_digit(&digits);
        *--end = '.';
    }
    do
        *--end = take_digit(&digits);
    while (digits > 0);
    if (is_negative)
        *--end = '-';
    return end;
}

void geojson_point(GeoJson *json, Vec2 point) {
    char text[3 * LONGEST_NUMBER];
    char *start = text + sizeof text;
    *--start = ']';
    start = format_coordinate(json, point.y, start);
    *--start = ',';
    start = format_coordinate(json, point.x, start);
    *--start = '[';
    separate(json);
    fwrite_unlocked(start, 1, (size_t)(text + sizeof text - start), json->file);
}

void geojson_close_list(GeoJson *json) {
    putc_unlocked(']', json->file);
    json->follows = true;
}

void geojson_end_feature(GeoJson *json) {
    fputs_unlocked("}}", json->file);
    json->follows = true;
}

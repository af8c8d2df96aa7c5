/* The small files beside a raster that say where it lies: a world file, a .prj, and GDAL's .aux.xml. */
#include "base/folders.h"
#include "base/text_file.h"
#include "raster/formats.h"

#include <ctype.h>
#include <expat.h>
#include <sys/stat.h>

#define GAPS " \t\r\n"

enum { LARGEST_SIDECAR_MIB = 16, DEEPEST_NESTING = 32, AFFINE_TERMS = 6, LONGEST_ENDING = 32 };

typedef struct {
    const char *path; /* of the raster */
    int stem;         /* the length of that without its ending */
    bool shuns_links;
    char found[PATH_MAX];
} Search;

/* Looks for the first `length` bytes of the path with that ending, in either case. */
static bool find(Search *search, int length, const char *ending) {
    for (int upper = 0; upper < 2; upper++) {
        path_compose(search->found, "%.*s.%s", length, search->path, ending);
        for (char *letter = search->found + length; search->found[0] && *letter; letter++)
            *letter = (char)(upper ? toupper((unsigned char)*letter) : tolower((unsigned char)*letter));
        struct stat status;
        if ((search->shuns_links ? lstat : stat)(search->found, &status) == 0 && S_ISREG(status.st_mode))
            return true;
    }
    return false;
}

typedef bool Parser(Raster *raster, char *text, Error *error);

static bool parse(Raster *raster, const char *sidecar, Parser *parser, Error *error) {
    TextFile file;
    bool sound = text_file_read(&file, sidecar, LARGEST_SIDECAR_MIB, error) &&
                 (strlen(file.text) == file.size ? parser(raster, file.text + strspn(file.text, GAPS), error)
                                                 : error_set(error, "it is not plain text; save it as UTF-8"));
    free(file.text);
    return sound || error_prefix(error, "%s", sidecar);
}

static bool parse_terms(char *text, const char *gaps, double *terms, Error *error) {
    char *rest;
    for (int i = 0; i < AFFINE_TERMS; i++) {
        const char *word = strtok_r(i ? NULL : text, gaps, &rest);
        if (!word)
            return error_set(error, "it has %d numbers, and should have six", i);
        if (!raster_parse_number(word, &terms[i]))
            return error_set(error, "'%.40s' is not a number", word);
    }
    return !strtok_r(NULL, gaps, &rest) || error_set(error, "it has more than six numbers");
}

/* It gives the middle of the first cell. */
static bool parse_world_file(Raster *raster, char *text, Error *error) {
    double terms[AFFINE_TERMS] = {0};
    if (!parse_terms(text, GAPS, terms, error))
        return false;
    raster->affine = (Affine){{terms[4], terms[5]}, {terms[0], terms[1]}, {terms[2], terms[3]}};
    raster->affine.origin = affine_apply(&raster->affine, (Vec2){-0.5, -0.5});
    raster->is_placed = true;
    return true;
}

static bool parse_system(Raster *raster, char *text, Error *error) {
    (void)error;
    for (size_t length = strlen(text); length > 0 && strchr(GAPS, text[length - 1]); length--)
        text[length - 1] = '\0';
    if (text[0] && !raster->crs)
        raster->crs = memory_copy_text(text);
    return true;
}

typedef struct {
    Raster *raster;
    XML_Parser parser;
    int depth;
    ARRAY(char) text; /* since the last tag */
    Error *error;
    bool failed;
} Auxiliary;

static void begin_element(void *context, const char *name, const char **attributes) {
    (void)name;
    (void)attributes;
    Auxiliary *auxiliary = context;
    array_clear(&auxiliary->text);
    if (++auxiliary->depth <= DEEPEST_NESTING)
        return;
    auxiliary->failed = !error_set(auxiliary->error, "elements nest deeper than the limit of %d", DEEPEST_NESTING);
    XML_StopParser(auxiliary->parser, XML_FALSE);
}

static void add_text(void *context, const char *text, int length) {
    Auxiliary *auxiliary = context;
    for (int i = 0; i < length; i++)
        array_push(&auxiliary->text, text[i]);
}

static void end_element(void *context, const char *name) {
    Auxiliary *auxiliary = context;
    Raster *raster = auxiliary->raster;
    auxiliary->depth--;
    array_push(&auxiliary->text, '\0');
    char *text = auxiliary->text.items;
    double terms[AFFINE_TERMS] = {0};
    if (strcmp(name, "SRS") == 0)
        parse_system(raster, text, NULL);
    if (strcmp(name, "NoDataValue") == 0 && isnan(raster->nodata) && raster_parse_number(text, terms))
        raster->nodata = raster->is_rgb ? raster_pack_rgb(terms[0], terms[0], terms[0]) : terms[0];
    if (strcmp(name, "GeoTransform") == 0 && !raster->is_placed) {
        auxiliary->failed |= !parse_terms(text, GAPS ",", terms, auxiliary->error);
        raster->affine = (Affine){{terms[0], terms[3]}, {terms[1], terms[4]}, {terms[2], terms[5]}};
        raster->is_placed = true;
    }
    array_clear(&auxiliary->text);
}

static bool parse_auxiliary(Raster *raster, char *text, Error *error) {
    XML_Parser parser = XML_ParserCreate("UTF-8");
    Auxiliary auxiliary = {.raster = raster, .parser = parser, .error = error};
    XML_SetUserData(parser, &auxiliary);
    XML_SetElementHandler(parser, begin_element, end_element);
    XML_SetCharacterDataHandler(parser, add_text);
    bool sound =
        XML_Parse(parser, text, (int)strlen(text), true) == XML_STATUS_OK || auxiliary.failed ||
        error_set(error, "line %lu: %s", XML_GetCurrentLineNumber(parser), XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    array_free(&auxiliary.text);
    return sound && !auxiliary.failed;
}

/* For map.png, that is map.pgw, map.pngw or map.wld. */
static bool find_world_file(Search *search) {
    const char *ending = search->path[search->stem] ? search->path + search->stem + 1 : "";
    char brief[LONGEST_ENDING];
    char full[LONGEST_ENDING];
    snprintf(brief, sizeof brief, "%.1s%sw", ending, ending[0] ? ending + strlen(ending) - 1 : "");
    snprintf(full, sizeof full, "%.20sw", ending);
    return find(search, search->stem, brief) || find(search, search->stem, full) || find(search, search->stem, "wld");
}

bool raster_read_sidecars(Raster *raster, const char *path, const RasterDef *def, Error *error) {
    const char *dot = strrchr(path, '.');
    int length = (int)strlen(path);
    Search search = {path, dot && !strchr(dot, '/') ? (int)(dot - path) : length, .shuns_links = def->shuns_links};
    if (!raster->is_placed && find_world_file(&search) && !parse(raster, search.found, parse_world_file, error))
        return false;
    if (find(&search, length, "aux.xml") && !parse(raster, search.found, parse_auxiliary, error))
        return false;
    return raster->crs || !find(&search, search.stem, "prj") || parse(raster, search.found, parse_system, error);
}

#include "osm/read.h"

#include "osm/pbf.h"
#include "osm/xml.h"

/* Formats that people mistake for ours, by their first bytes. */
static const struct {
    const char *signature;
    const char *advice;
} STRANGERS[] = {
    {"PK\x03\x04", "it is a zip archive; unpack it first"},
    {"7z\xBC\xAF", "it is a 7-Zip archive; unpack it first"},
    {"\3757zXZ", "it is packed by xz; unpack it first"},
    {"\x28\xB5\x2F\xFD", "it is packed by zstd; unpack it first"},
    {"\x1F\x8B", "it is packed twice; unpack it first"},
    {"\xFF\xE0\x04o5", "it is in the o5m format; convert it to PBF"},
    {"\x89PNG", "it is a picture; `byway vectorize` reads those"},
    {"\211byway", "it is a save, which opens only as a world, from a file that is neither packed nor piped"},
    {"II*", "it is a picture; `byway vectorize` reads those"},
    {"{", "it looks like JSON; export the map as XML (in Overpass, [out:xml])"},
    {"version https://git-lfs", "it is a Git LFS pointer; fetch the real file"},
};

static bool refuse_stranger(Bytes head, Error *error) {
    const char *advice = "it starts like neither, and a script's name must end in .lua";
    for (int i = 0; i < COUNT_OF(STRANGERS); i++)
        if (bytes_start_with(head, STRANGERS[i].signature))
            advice = STRANGERS[i].advice;
    return error_set(error, "byte 0: not an OpenStreetMap XML or PBF file: %s", advice);
}

static bool read_elements(Source *source, Builder *builder, Error *error) {
    Bytes head;
    if (!source_peek(source, &head, error))
        return false;
    if (!head.size)
        return error_set(error, "the file is empty");
    if (pbf_recognises(head))
        return pbf_read(source, builder, error);
    if (xml_recognises(head))
        return xml_read(source, builder, error);
    return refuse_stranger(head, error);
}

static bool check_geometry(const OsmData *data, Error *error) {
    if (data->nodes.count)
        return true;
    if (data->remarks.count)
        return error_set(error, "no geometry; the server remarked \"%s\"", data->remarks.items[0]);
    if (data->ways.count)
        return error_set(error, "no geometry: %d ways but none of their nodes (in Overpass, end with \"out geom;\")",
                         data->ways.count);
    return error_set(error, "no geometry: the file holds no nodes or ways");
}

bool osm_read(const char *path, OsmData *data, const OsmProgress *progress, Error *error) {
    *data = (OsmData){0};
    Source *source = source_open(path, progress, error);
    if (!source)
        return error_prefix(error, "%s", path);
    Builder builder = {.data = data};
    bool complete = read_elements(source, &builder, error) && check_geometry(data, error);
    if (complete)
        builder_resolve(&builder);
    builder_free(&builder);
    source_close(source);
    if (complete)
        return true;
    osm_free(data);
    return error_prefix(error, "%s", path);
}

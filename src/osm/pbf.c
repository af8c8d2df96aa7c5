#include "osm/pbf.h"

#include "osm/pbf_block.h"
#include "osm/wire.h"

#include <ctype.h>
#include <endian.h>
#include <inttypes.h>
#include <zlib.h>

/* The format's own limits. */
enum { LABEL_LIMIT = 64 * KIB, PAYLOAD_LIMIT = 32 * MIB };

/* Field numbers. */
enum { LABEL_TYPE = 1, LABEL_PAYLOAD_SIZE = 3 };
enum { PAYLOAD_PLAIN = 1, PAYLOAD_PLAIN_SIZE, PAYLOAD_ZLIB, PAYLOAD_LZMA, PAYLOAD_BZIP2, PAYLOAD_LZ4, PAYLOAD_ZSTD };
enum { HEADER_BOUNDS = 1, HEADER_REQUIRED_FEATURE = 4 };
enum { BOUNDS_WEST = 1, BOUNDS_EAST, BOUNDS_NORTH, BOUNDS_SOUTH };

enum { FIRST_LABEL_REACH = 64, LONGEST_QUOTE = 60 };

typedef ARRAY(uint8_t) Buffer;

typedef struct {
    Source *source;
    Builder *builder;
    Buffer stored;
    Buffer inflated;
} PbfReader;

typedef struct {
    bool is_header;
    bool is_data;
    uint64_t payload_size;
} Label;

bool pbf_recognises(Bytes head) {
    static const char TYPE[] = "\x0A\x09OSMHeader";
    size_t reach = head.size < FIRST_LABEL_REACH ? head.size : FIRST_LABEL_REACH;
    return memmem(head.start, reach, TYPE, strlen(TYPE)) != NULL;
}

static bool check_size(const char *what, uint64_t size, uint64_t limit, Error *error) {
    return size < limit ||
           error_set(error, "%s claims %" PRIu64 " bytes, and must be under %" PRIu64, what, size, limit);
}

static bool read_message(PbfReader *reader, uint64_t size, Wire *wire, Error *error) {
    array_resize(&reader->stored, (int)size);
    *wire = (Wire){.rest = {reader->stored.items, size}};
    return source_read(reader->source, reader->stored.items, size, error);
}

static bool read_label(PbfReader *reader, Label *label, Error *error) {
    uint32_t stored_size;
    if (!source_read(reader->source, (uint8_t *)&stored_size, sizeof stored_size, error))
        return false;
    uint32_t size = be32toh(stored_size);
    Wire wire;
    if (!check_size("its label", size, LABEL_LIMIT, error) || !read_message(reader, size, &wire, error))
        return false;
    for (WireField field; wire_next(&wire, &field);) {
        if (field.number == LABEL_TYPE) {
            label->is_header = bytes_equal(field.bytes, "OSMHeader");
            label->is_data = bytes_equal(field.bytes, "OSMData");
        } else if (field.number == LABEL_PAYLOAD_SIZE) {
            label->payload_size = field.integer;
        }
    }
    wire.damaged |= !label->payload_size;
    return wire_check(&wire, "its label", error) && check_size("it", label->payload_size, PAYLOAD_LIMIT, error);
}

static bool inflate_payload(PbfReader *reader, Bytes *payload, uint64_t plain_size, Error *error) {
    if (!check_size("unpacked, it", plain_size, PAYLOAD_LIMIT, error))
        return false;
    array_resize(&reader->inflated, (int)plain_size);
    uLongf size = plain_size;
    if (uncompress(reader->inflated.items, &size, payload->start, payload->size) != Z_OK || size != plain_size)
        return error_set(error, "its zlib data is damaged");
    *payload = (Bytes){reader->inflated.items, size};
    return true;
}

static bool open_payload(PbfReader *reader, Wire wire, Bytes *payload, Error *error) {
    static const char *const UNSUPPORTED[] = {
        [PAYLOAD_LZMA] = "LZMA", [PAYLOAD_BZIP2] = "bzip2", [PAYLOAD_LZ4] = "LZ4", [PAYLOAD_ZSTD] = "zstd"};
    uint64_t plain_size = 0;
    WireField content = {0};
    for (WireField field; wire_next(&wire, &field);) {
        if (field.number == PAYLOAD_PLAIN_SIZE)
            plain_size = field.integer;
        else if (field.number <= PAYLOAD_ZSTD)
            content = field;
    }
    wire.damaged |= !content.number;
    if (!wire_check(&wire, "its payload", error))
        return false;
    if (UNSUPPORTED[content.number])
        return error_set(error, "%s compression is not supported; write the file with zlib",
                         UNSUPPORTED[content.number]);
    *payload = content.bytes;
    return content.number == PAYLOAD_PLAIN || inflate_payload(reader, payload, plain_size, error);
}

static bool read_bounds(Builder *builder, Bytes message, Error *error) {
    double edges[BOUNDS_SOUTH + 1] = {0};
    Wire wire = {.rest = message};
    for (WireField field; wire_next(&wire, &field);)
        if (field.number <= BOUNDS_SOUTH)
            edges[field.number] = (double)wire_signed(field.integer) / NANODEGREES_PER_DEGREE;
    builder_add_bounds(
        builder, (OsmBounds){{edges[BOUNDS_SOUTH], edges[BOUNDS_WEST]}, {edges[BOUNDS_NORTH], edges[BOUNDS_EAST]}});
    return wire_check(&wire, "the bounding box", error);
}

static bool check_feature(Bytes feature, Error *error) {
    if (bytes_equal(feature, "OsmSchema-V0.6") || bytes_equal(feature, "DenseNodes") ||
        bytes_equal(feature, "LocationsOnWays"))
        return true;
    int length = 0;
    while (length < LONGEST_QUOTE && (size_t)length < feature.size && isprint(feature.start[length]))
        length++;
    return error_set(error, "the file needs the feature \"%.*s\", which is not supported", length,
                     (const char *)feature.start);
}

static bool read_header(Builder *builder, Bytes message, Error *error) {
    Wire wire = {.rest = message};
    for (WireField field; wire_next(&wire, &field);) {
        if (field.number == HEADER_BOUNDS && !read_bounds(builder, field.bytes, error))
            return false;
        if (field.number == HEADER_REQUIRED_FEATURE && !check_feature(field.bytes, error))
            return false;
    }
    return wire_check(&wire, "the header", error);
}

static bool read_block(PbfReader *reader, size_t *unpacked_total, Error *error) {
    Label label = {0};
    Wire wire;
    if (!read_label(reader, &label, error) || !read_message(reader, label.payload_size, &wire, error))
        return false;
    /* The format lets writers add blocks of their own. */
    if (!label.is_header && !label.is_data)
        return true;
    Bytes payload = {0};
    if (!open_payload(reader, wire, &payload, error))
        return false;
    *unpacked_total += payload.size;
    if (!source_check_unpacked(reader->source, *unpacked_total, error))
        return false;
    return label.is_header ? read_header(reader->builder, payload, error)
                           : pbf_block_read(reader->builder, payload, error);
}

static bool read_blocks(PbfReader *reader, Error *error) {
    size_t unpacked_total = 0;
    for (Bytes next; source_peek(reader->source, &next, error);) {
        if (!next.size)
            return true;
        size_t offset = source_offset(reader->source);
        if (!read_block(reader, &unpacked_total, error))
            return error_prefix(error, "the block at byte %zu", offset);
    }
    return false;
}

bool pbf_read(Source *source, Builder *builder, Error *error) {
    PbfReader reader = {.source = source, .builder = builder};
    bool complete = read_blocks(&reader, error);
    array_free(&reader.stored);
    array_free(&reader.inflated);
    return complete;
}

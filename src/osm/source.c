#include "osm/source.h"

#define ZLIB_CONST

#include <bzlib.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <zlib.h>

enum { BUFFER_SIZE = 64 * KIB, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

typedef enum { STREAM_GOES_ON, STREAM_ENDED, STREAM_DAMAGED } StreamState;

/* A packed file is one or more streams, end to end. */
typedef struct {
    const char *name;
    const char *signature;
    bool (*begin)(Source *source);
    StreamState (*unpack)(Source *source);
    void (*end)(Source *source);
} Packing;

struct Source {
    FILE *file;
    size_t file_size; /* 0 for a pipe */
    size_t file_offset;
    OsmProgress progress;
    const Packing *packing; /* NULL for a plain file */
    bool in_stream;
    z_stream gzip;
    bz_stream bzip2;
    Bytes input;  /* read from the file and not yet unpacked */
    Bytes output; /* unpacked and not yet used */
    size_t offset;
    uint8_t input_buffer[BUFFER_SIZE];
    uint8_t output_buffer[BUFFER_SIZE];
};

static void note_unpacked(Source *source, size_t input_left, size_t room_left) {
    bytes_take(&source->input, source->input.size - input_left);
    source->output.size = BUFFER_SIZE - room_left;
}

static bool gzip_begin(Source *source) {
    return inflateInit2(&source->gzip, GZIP_WINDOW_BITS) == Z_OK;
}

static StreamState gzip_unpack(Source *source) {
    z_stream *stream = &source->gzip;
    stream->next_in = source->input.start;
    stream->avail_in = (unsigned)source->input.size;
    stream->next_out = source->output_buffer + source->output.size;
    stream->avail_out = (unsigned)(BUFFER_SIZE - source->output.size);
    int status = inflate(stream, Z_NO_FLUSH);
    note_unpacked(source, stream->avail_in, stream->avail_out);
    if (status == Z_STREAM_END)
        return STREAM_ENDED;
    return status == Z_OK || status == Z_BUF_ERROR ? STREAM_GOES_ON : STREAM_DAMAGED;
}

static void gzip_end(Source *source) {
    inflateEnd(&source->gzip);
}

static bool bzip2_begin(Source *source) {
    return BZ2_bzDecompressInit(&source->bzip2, 0, 0) == BZ_OK;
}

static StreamState bzip2_unpack(Source *source) {
    bz_stream *stream = &source->bzip2;
    stream->next_in = (char *)source->input.start;
    stream->avail_in = (unsigned)source->input.size;
    stream->next_out = (char *)source->output_buffer + source->output.size;
    stream->avail_out = (unsigned)(BUFFER_SIZE - source->output.size);
    int status = BZ2_bzDecompress(stream);
    note_unpacked(source, stream->avail_in, stream->avail_out);
    if (status == BZ_STREAM_END)
        return STREAM_ENDED;
    return status == BZ_OK ? STREAM_GOES_ON : STREAM_DAMAGED;
}

static void bzip2_end(Source *source) {
    BZ2_bzDecompressEnd(&source->bzip2);
}

static const Packing PACKINGS[] = {
    {"gzip", "\x1F\x8B", gzip_begin, gzip_unpack, gzip_end},
    {"bzip2", "BZh", bzip2_begin, bzip2_unpack, bzip2_end},
};

static bool fill_input(Source *source, Error *error) {
    if (source->input.size || feof(source->file))
        return true;
    source->input = (Bytes){source->input_buffer, fread(source->input_buffer, 1, BUFFER_SIZE, source->file)};
    if (ferror(source->file))
        return error_set(error, "%s", errno == EISDIR ? "this is a folder, not a file" : strerror(errno));
    source->file_offset += source->input.size;
    size_t most = (size_t)OSM_MOST_UNPACKED_MIB * MIB;
    if (source->file_size > most || source->file_offset > most)
        return error_set(error, "the file is larger than the limit of %d MiB", OSM_MOST_UNPACKED_MIB);
    if (source->progress.report && source->file_size)
        source->progress.report(source->progress.context,
                                lesser((double)source->file_offset / (double)source->file_size, 1));
    return true;
}

static bool unpack_some(Source *source, Error *error) {
    const Packing *packing = source->packing;
    if (!source->in_stream && !packing->begin(source))
        return error_set(error, "no memory to unpack %s", packing->name);
    bool starved = !source->input.size;
    size_t size_before = source->output.size;
    StreamState state = packing->unpack(source);
    source->in_stream = state != STREAM_ENDED;
    size_t place = source->file_offset - source->input.size;
    if (state == STREAM_ENDED)
        packing->end(source);
    else if (state == STREAM_DAMAGED)
        return error_set(error, "byte %zu: the %s data is damaged", place, packing->name);
    else if (starved && source->output.size == size_before)
        return error_set(error, "byte %zu: the %s data is cut short", place, packing->name);
    return true;
}

bool source_check_unpacked(const Source *source, size_t size, Error *error) {
    if (size > (size_t)OSM_MOST_UNPACKED_MIB * MIB)
        return error_set(error, "the file unpacks to more than the limit of %d MiB", OSM_MOST_UNPACKED_MIB);
    return size <= (size_t)OSM_FREELY_UNPACKED_MIB * MIB + OSM_MOST_GROWTH * source->file_offset ||
           error_set(error, "the file unpacks to more than the limit of %d times its size", OSM_MOST_GROWTH);
}

static bool fill_output(Source *source, Error *error) {
    source->output = (Bytes){source->output_buffer, 0};
    while (source->output.size < BUFFER_SIZE) {
        if (!fill_input(source, error))
            return false;
        if (!source->input.size && !source->in_stream)
            break;
        if (!source->packing) {
            source->output = bytes_take(&source->input, source->input.size);
            break;
        }
        if (!unpack_some(source, error))
            return false;
    }
    return source_check_unpacked(source, source->offset + source->output.size, error);
}

Source *source_open(const char *path, const OsmProgress *progress, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        error_set(error, "%s", strerror(errno));
        return NULL;
    }
    Source *source = NEW(Source);
    source->file = file;
    if (progress)
        source->progress = *progress;
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode))
        source->file_size = (size_t)status.st_size;
    if (!fill_input(source, error)) {
        source_close(source);
        return NULL;
    }
    for (int i = 0; i < COUNT_OF(PACKINGS); i++)
        if (bytes_start_with(source->input, PACKINGS[i].signature))
            source->packing = &PACKINGS[i];
    return source;
}

void source_close(Source *source) {
    if (source->in_stream)
        source->packing->end(source);
    fclose(source->file);
    free(source);
}

bool source_peek(Source *source, Bytes *bytes, Error *error) {
    bool filled = source->output.size || fill_output(source, error);
    *bytes = source->output;
    return filled;
}

void source_skip(Source *source, size_t size) {
    bytes_take(&source->output, size);
    source->offset += size;
}

bool source_read(Source *source, uint8_t *buffer, size_t size, Error *error) {
    for (size_t done = 0; done < size;) {
        Bytes next;
        if (!source_peek(source, &next, error))
            return false;
        if (!next.size)
            return error_set(error, "the file is cut short at byte %zu", source->offset);
        size_t part = next.size < size - done ? next.size : size - done;
        memcpy(buffer + done, next.start, part);
        source_skip(source, part);
        done += part;
    }
    return true;
}

size_t source_offset(const Source *source) {
    return source->offset;
}

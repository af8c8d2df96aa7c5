#include "save/file.h"

#include "base/replace.h"

#include <endian.h>
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <zlib.h>
#include <zstd.h>

#define MAGIC "\x89\x62yway\r\n"
#define CUT_SHORT "it is cut short"
#define TOO_LARGE "it would hold over %d MiB"
#define DAMAGED "it is damaged: its checksum is wrong"

enum { PACKING_LEVEL = 1, LARGEST_ABOUT = 64 << 20 };

typedef struct {
    uint32_t packed_size, size, checksum;
} Part;

typedef struct {
    char magic[sizeof MAGIC - 1];
    uint32_t format, format_checksum;
    Part about, state;
    uint32_t checksum;
} Header;

static uint32_t checksum_of(const void *bytes, size_t size) {
    return htole32((uint32_t)crc32_z(0, bytes, size));
}

void save_file_free(SaveFile *save) {
    array_free(&save->about);
    array_free(&save->state);
}

static bool pack_part(const Bytes *document, int largest, Bytes *packed, Part *part, Error *error) {
    if (document->count > largest)
        return error_set(error, TOO_LARGE, largest >> 20);
    size_t room = ZSTD_compressBound((size_t)document->count);
    array_reserve(packed, packed->count + (int)room);
    uint8_t *start = packed->items + packed->count;
    size_t size = ZSTD_compress(start, room, document->items, (size_t)document->count, PACKING_LEVEL);
    if (ZSTD_isError(size))
        return error_set(error, "%s", ZSTD_getErrorName(size));
    *part = (Part){htole32((uint32_t)size), htole32((uint32_t)document->count), checksum_of(start, size)};
    packed->count += (int)size;
    return true;
}

bool save_file_pack(const SaveFile *save, Bytes *packed, Error *error) {
    Header header = {.format = htole32((uint32_t)save->format)};
    memcpy(header.magic, MAGIC, sizeof header.magic);
    header.format_checksum = checksum_of(&header, offsetof(Header, format_checksum));
    array_resize(packed, (int)sizeof header);
    if (!pack_part(&save->about, LARGEST_ABOUT, packed, &header.about, error) ||
        !pack_part(&save->state, LARGEST_DOCUMENT, packed, &header.state, error))
        return false;
    if (packed->count > LARGEST_DOCUMENT)
        return error_set(error, TOO_LARGE, LARGEST_DOCUMENT >> 20);
    header.checksum = checksum_of(&header, offsetof(Header, checksum));
    memcpy(packed->items, &header, sizeof header);
    return true;
}

static bool check_format(const Header *header, size_t size, Error *error) {
    if (size == 0)
        return error_set(error, "it is empty");
    if (memcmp(header->magic, MAGIC, size < sizeof header->magic ? size : sizeof header->magic) != 0)
        return error_set(error, "it is not a byway save, or it is damaged");
    if (size < offsetof(Header, about))
        return error_set(error, CUT_SHORT);
    uint32_t format = le32toh(header->format);
    if (header->format_checksum != checksum_of(header, offsetof(Header, format_checksum)))
        return error_set(error, format > SAVE_FORMAT ? "it is damaged, or is from a newer release of byway" : DAMAGED);
    if (format > SAVE_FORMAT)
        return error_set(error,
                         "it is from a newer release of byway: its format version is %u, and this one reads up to %d",
                         format, SAVE_FORMAT);
    return format > 0 || error_set(error, "it has no format version");
}

/* `size` is that of the whole file. */
static bool check_header(const Header *header, size_t size, Error *error) {
    if (!check_format(header, size, error))
        return false;
    if (size < sizeof *header)
        return error_set(error, CUT_SHORT);
    if (header->checksum != checksum_of(header, offsetof(Header, checksum)))
        return error_set(error, DAMAGED);
    if (le32toh(header->about.size) > LARGEST_ABOUT || le32toh(header->state.size) > LARGEST_DOCUMENT ||
        size > LARGEST_DOCUMENT)
        return error_set(error, "it is too large: a save may unpack to %d MiB", LARGEST_DOCUMENT >> 20);
    size_t whole = sizeof *header + le32toh(header->about.packed_size) + le32toh(header->state.packed_size);
    if (size < whole)
        return error_set(error, CUT_SHORT ": it has %zu of its %zu bytes", size, whole);
    return size == whole || error_set(error, "it is damaged: something follows its end");
}

static bool unpack_part(const Part *part, const uint8_t *packed, Bytes *document, Error *error) {
    size_t packed_size = le32toh(part->packed_size);
    size_t size = le32toh(part->size);
    if (part->checksum != checksum_of(packed, packed_size))
        return error_set(error, DAMAGED);
    array_resize(document, (int)size);
    return ZSTD_decompress(document->items, size, packed, packed_size) == size ||
           error_set(error, "it is damaged: it does not unpack");
}

static bool unpack_parts(SaveFile *save, const Header *header, const uint8_t *parts, bool whole, Error *error) {
    save->format = (int)le32toh(header->format);
    return unpack_part(&header->about, parts, &save->about, error) &&
           (!whole || unpack_part(&header->state, parts + le32toh(header->about.packed_size), &save->state, error));
}

bool save_file_unpack(SaveFile *save, const Bytes *packed, Error *error) {
    *save = (SaveFile){0};
    Header header = {0};
    size_t size = (size_t)packed->count;
    if (size > 0)
        memcpy(&header, packed->items, size < sizeof header ? size : sizeof header);
    return check_header(&header, size, error) &&
           unpack_parts(save, &header, packed->items + sizeof header, true, error);
}

/* A pipe is never opened, for that would wait, or take its first bytes. */
static FILE *open_plain_file(const char *path, size_t *size, Error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    FILE *file = exists && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        error_set(error, "%s", exists && !S_ISREG(status.st_mode) ? "it is not a file" : strerror(errno));
    *size = file ? (size_t)status.st_size : 0;
    return file;
}

bool save_file_is_one(const char *path) {
    const char *extension = strrchr(path, '.');
    if (extension && strcasecmp(extension, ".byway") == 0)
        return true;
    size_t size;
    FILE *file = open_plain_file(path, &size, NULL);
    char magic[sizeof MAGIC] = "";
    if (file) {
        fread(magic, 1, sizeof magic - 1, file);
        fclose(file);
    }
    return strcmp(magic, MAGIC) == 0;
}

static bool read_from(SaveFile *save, FILE *file, size_t size, bool whole, Error *error) {
    Header header = {0};
    size_t got = fread(&header, 1, sizeof header, file);
    if (!check_header(&header, got < sizeof header ? got : size, error))
        return false;
    size_t wanted = whole ? size - sizeof header : le32toh(header.about.packed_size);
    uint8_t *parts = NEW_MANY(uint8_t, wanted);
    bool sound =
        fread(parts, 1, wanted, file) == wanted || error_set(error, ferror(file) ? "it cannot be read" : CUT_SHORT);
    sound = sound && unpack_parts(save, &header, parts, whole, error);
    free(parts);
    return sound;
}

bool save_file_read(SaveFile *save, const char *path, bool whole, Error *error) {
    *save = (SaveFile){0};
    size_t size;
    FILE *file = open_plain_file(path, &size, error);
    bool sound = file && read_from(save, file, size, whole, error);
    if (file)
        fclose(file);
    return sound || error_prefix(error, "cannot open %s", path);
}

bool save_file_write(const SaveFile *save, const char *path, Error *error) {
    Bytes packed = {0};
    bool sound = save_file_pack(save, &packed, error) ? replace_file(path, packed.items, (size_t)packed.count, error)
                                                      : error_prefix(error, "cannot write %s", path);
    array_free(&packed);
    return sound;
}

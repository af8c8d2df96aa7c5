#include "base/text_file.h"

#include "base/memory.h"
#include "base/unicode.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { GREATEST_GROWTH = 3 }; /* bytes of UTF-8 for one of another encoding */

static bool read_bytes(TextFile *file, const char *path, int most_mebibytes, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, "%s", strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(error, "it is not a file");
    if (status.st_size > (off_t)most_mebibytes << 20)
        return error_set(error, "it is over the limit of %d MiB", most_mebibytes);
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return error_set(error, "%s", strerror(errno));
    file->text = NEW_MANY(char, status.st_size + 1);
    file->size = fread(file->text, 1, (size_t)status.st_size, stream);
    bool sound = !ferror(stream) || error_set(error, "%s", strerror(errno));
    fclose(stream);
    return sound;
}

static bool starts_with(const TextFile *file, const char *mark) {
    return strncmp(file->text, mark, strlen(mark)) == 0;
}

static bool convert(TextFile *file, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    TextFile rest = *file;
    size_t room = GREATEST_GROWTH * file->size;
    char *converted = NEW_MANY(char, room + 1);
    char *end = converted;
    bool sound = iconv(converter, &rest.text, &rest.size, &end, &room) == 0;
    iconv_close(converter);
    free(file->text);
    *file = (TextFile){converted, (size_t)(end - converted)};
    return sound;
}

static bool holds_zero(const TextFile *file) {
    return strlen(file->text) < file->size;
}

static void tidy_lines(TextFile *file) {
    char *end = file->text;
    for (const char *at = end + (starts_with(file, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0); *at; at++)
        if (at[0] != '\r')
            *end++ = *at;
        else if (at[1] != '\n')
            *end++ = '\n';
    *end = '\0';
    file->size = (size_t)(end - file->text);
}

static int line_of(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

static bool decode(TextFile *file, const char *path, Error *error) {
    bool is_wide = starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
    if (is_wide && (!convert(file, "UTF-16") || holds_zero(file)))
        return error_set(error, "it begins like UTF-16 but is not; save it as UTF-8");
    if (holds_zero(file))
        return true;
    tidy_lines(file);
    const char *stray = unicode_find_malformed(file->text);
    if (!stray)
        return true;
    int line = line_of(file->text, stray);
    if (!convert(file, "WINDOWS-1252"))
        return error_set(error, "line %d is not UTF-8; save the file as UTF-8", line);
    fprintf(stderr, "warning: %s:%d is not UTF-8, so the file is read as Windows-1252\n", path, line);
    return true;
}

bool text_file_read(TextFile *file, const char *path, int most_mebibytes, Error *error) {
    *file = (TextFile){0};
    if (read_bytes(file, path, most_mebibytes, error) && decode(file, path, error))
        return true;
    free(file->text);
    *file = (TextFile){0};
    return false;
}

bool text_file_read_if_any(TextFile *file, const char *path, int most_mebibytes, Error *error) {
    *file = (TextFile){0};
    if (access(path, F_OK) != 0)
        return true;
    return text_file_read(file, path, most_mebibytes, error) || error_prefix(error, "cannot read %s", path);
}

const char *text_file_line(const TextFile *file, long number) {
    const char *line = number > 0 ? file->text : NULL;
    for (; line && number > 1; number--) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return line;
}

#include "osm/xml.h"

#include "osm/xml_elements.h"

#include <ctype.h>
#include <endian.h>
#include <expat.h>
#include <iconv.h>
#include <limits.h>

/* expat holds a whole tag or comment in memory. */
enum { LONGEST_MARKUP_MIB = 1 };

typedef struct {
    XML_Parser parser;
    XmlElements elements;
    Error *error;
    bool failed;
    unsigned long skipped_lines;
    unsigned long failed_line;
    size_t bytes_since_event;
} XmlReader;

bool xml_recognises(Bytes head) {
    /* Byte-order marks and the zeros of UTF-16 come before the first bracket, as may blank lines. */
    static const char PADDING[] = " \t\r\n\xEF\xBB\xBF\xFE\xFF";
    for (size_t i = 0; i < head.size; i++)
        if (!memchr(PADDING, head.start[i], sizeof PADDING))
            return head.start[i] == '<';
    return false;
}

static void note_event(XmlReader *reader, bool accepted) {
    reader->bytes_since_event = 0;
    if (accepted)
        return;
    reader->failed = true;
    reader->failed_line = XML_GetCurrentLineNumber(reader->parser);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    if (!reader->failed)
        note_event(reader, xml_elements_open(&reader->elements, name, attributes, reader->error));
}

static void on_end(void *context, const char *name __attribute__((unused))) {
    XmlReader *reader = context;
    if (!reader->failed)
        note_event(reader, xml_elements_close(&reader->elements, reader->error));
}

static void on_text(void *context, const char *text, int length) {
    XmlReader *reader = context;
    xml_elements_add_text(&reader->elements, text, length);
    note_event(reader, true);
}

/* Map files declare no entities, and a file that does can expand without end. */
static void on_doctype(void *context, const char *name, const char *system_id __attribute__((unused)),
                       const char *public_id __attribute__((unused)), int has_declarations) {
    XmlReader *reader = context;
    if (has_declarations)
        note_event(reader, error_set(reader->error, "a <!DOCTYPE> with declarations of its own is not supported"));
    else
        note_event(reader, xml_elements_check_root(name, reader->error));
}

/* -1 when the byte is no character by itself. */
static int code_point(iconv_t converter, char byte) {
    uint32_t point = 0;
    char *input = &byte;
    char *output = (char *)&point;
    size_t input_left = sizeof byte;
    size_t output_left = sizeof point;
    iconv(converter, &input, &input_left, &output, &output_left);
    /* Code pages with combining accents hold a letter back until they are flushed. */
    iconv(converter, NULL, NULL, &output, &output_left);
    return output_left ? -1 : (int)le32toh(point);
}

/* Teaches expat the one-byte encodings, such as windows-1252. */
static int on_unknown_encoding(void *context __attribute__((unused)), const char *name, XML_Encoding *encoding) {
    iconv_t converter = iconv_open("UTF-32LE", name);
    if ((intptr_t)converter == -1)
        return XML_STATUS_ERROR;
    for (int byte = 0; byte <= UCHAR_MAX; byte++)
        encoding->map[byte] = code_point(converter, (char)byte);
    iconv_close(converter);
    return XML_STATUS_OK;
}

/* XML forbids space before its declaration, but pasted files have it. */
static bool skip_leading_space(XmlReader *reader, Source *source) {
    Bytes head;
    if (!source_peek(source, &head, reader->error))
        return false;
    size_t size = 0;
    for (; size < head.size && isspace(head.start[size]); size++)
        reader->skipped_lines += head.start[size] == '\n';
    source_skip(source, size);
    return true;
}

static bool report_failure(const XmlReader *reader, bool at_end) {
    unsigned long line = reader->failed ? reader->failed_line : XML_GetCurrentLineNumber(reader->parser);
    enum XML_Error code = XML_GetErrorCode(reader->parser);
    if (code == XML_ERROR_NONE)
        error_set(reader->error, "a tag or comment is longer than the limit of %d MiB", LONGEST_MARKUP_MIB);
    else if (code == XML_ERROR_INVALID_TOKEN)
        error_set(reader->error, "bad XML: a stray character, or text that is not in the file's declared encoding");
    else if (!reader->failed)
        error_set(reader->error, "%s: %s", at_end ? "the file is cut short" : "bad XML", XML_ErrorString(code));
    return error_prefix(reader->error, "line %lu", reader->skipped_lines + line);
}

static bool parse(XmlReader *reader, Source *source) {
    for (bool at_end = false; !at_end;) {
        Bytes chunk;
        if (!source_peek(source, &chunk, reader->error))
            return false;
        at_end = !chunk.size;
        reader->bytes_since_event += chunk.size;
        if (XML_Parse(reader->parser, (const char *)chunk.start, (int)chunk.size, at_end) != XML_STATUS_OK ||
            reader->bytes_since_event > (size_t)LONGEST_MARKUP_MIB * MIB)
            return report_failure(reader, at_end);
        source_skip(source, chunk.size);
    }
    return true;
}

/* Notepad and PowerShell save as UTF-16 and leave the declaration as it was, so the mark overrules that. */
static const char *marked_encoding(Bytes head) {
    return bytes_start_with(head, "\xFF\xFE") || bytes_start_with(head, "\xFE\xFF") ? "UTF-16" : NULL;
}

bool xml_read(Source *source, Builder *builder, Error *error) {
    Bytes head;
    if (!source_peek(source, &head, error))
        return false;
    XmlReader reader = {
        .parser = XML_ParserCreate(marked_encoding(head)), .elements = {.builder = builder}, .error = error};
    if (!reader.parser)
        return error_set(error, "no memory to read XML");
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);
    XML_SetUnknownEncodingHandler(reader.parser, on_unknown_encoding, NULL);
    bool complete = skip_leading_space(&reader, source) && parse(&reader, source);
    XML_ParserFree(reader.parser);
    return complete;
}

#include "render/font_files.h"

#include "base/folders.h"

#include <fontconfig/fontconfig.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>

/* In order of preference. */
static const char *const FILE_NAMES[][WEIGHT_COUNT] = {
    {"Inter-Regular.otf", "Inter-SemiBold.otf"},
    {"Inter-Regular.ttf", "Inter-SemiBold.ttf"},
    {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"},
};
static const char *const SYSTEM_FOLDERS[] = {"/usr/share/fonts", "/usr/local/share/fonts", "/Library/Fonts"};
static const char *const HOME_FOLDERS[] = {".local/share/fonts", ".fonts", "Library/Fonts"};

struct Fallbacks {
    FcConfig *config;
    FcFontSet *fonts; /* best first; may be NULL */
};

/* Each system arranges its font folders in its own way, so the whole tree is searched. */
static char *find_under(const char *folder, const char *name) {
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!tree)
        return NULL;
    FTSENT *entry = fts_read(tree);
    while (entry && !(entry->fts_info == FTS_F && strcmp(entry->fts_name, name) == 0))
        entry = fts_read(tree);
    char *path = entry ? memory_copy_text(entry->fts_path) : NULL;
    fts_close(tree);
    return path;
}

static char *find_file(const char *name) {
    const char *chosen_folder = getenv("BYWAY_FONTS");
    if (chosen_folder)
        return find_under(chosen_folder, name);
    char *path = NULL;
    for (int i = 0; i < COUNT_OF(SYSTEM_FOLDERS) && !path; i++)
        path = find_under(SYSTEM_FOLDERS[i], name);
    char home[PATH_MAX];
    folder_of_home(home);
    for (int i = 0; i < COUNT_OF(HOME_FOLDERS) && !path; i++) {
        char folder[PATH_MAX];
        path_compose(folder, "%s/%s", home, HOME_FOLDERS[i]);
        path = find_under(folder, name);
    }
    return path;
}

char *font_file_find(FontWeight weight, Error *error) {
    char *path = NULL;
    for (int i = 0; i < COUNT_OF(FILE_NAMES) && !path; i++)
        path = find_file(FILE_NAMES[i][weight]);
    if (!path)
        error_set(error,
                  "no font found: install Inter (the package fonts-inter), or set BYWAY_FONTS to a folder with %s",
                  FILE_NAMES[0][weight]);
    return path;
}

Fallbacks *fallbacks_create(FontWeight weight) {
    Fallbacks *fallbacks = NEW(Fallbacks);
    fallbacks->config = FcInitLoadConfigAndFonts();
    if (!fallbacks->config)
        return fallbacks;
    const char *chosen_folder = getenv("BYWAY_FONTS");
    if (chosen_folder)
        FcConfigAppFontAddDir(fallbacks->config, (const FcChar8 *)chosen_folder);
    FcPattern *wanted = FcNameParse((const FcChar8 *)(weight == WEIGHT_REGULAR ? "sans-serif" : "sans-serif:bold"));
    FcConfigSubstitute(fallbacks->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    fallbacks->fonts = FcFontSort(fallbacks->config, wanted, FcFalse, NULL, &(FcResult){FcResultMatch});
    FcPatternDestroy(wanted);
    return fallbacks;
}

void fallbacks_free(Fallbacks *fallbacks) {
    if (!fallbacks)
        return;
    if (fallbacks->fonts)
        FcFontSetDestroy(fallbacks->fonts);
    if (fallbacks->config)
        FcConfigDestroy(fallbacks->config);
    free(fallbacks);
}

static bool has_outline_of(const FcPattern *font, uint32_t character) {
    FcCharSet *characters = NULL;
    FcBool is_outlined = FcFalse;
    FcBool is_coloured = FcFalse;
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    FcPatternGetBool(font, FC_OUTLINE, 0, &is_outlined);
    FcPatternGetBool(font, FC_COLOR, 0, &is_coloured);
    return is_outlined && !is_coloured && FcCharSetHasChar(characters, character);
}

FontFile fallbacks_find(const Fallbacks *fallbacks, uint32_t character) {
    for (int i = 0; fallbacks->fonts && i < fallbacks->fonts->nfont; i++) {
        const FcPattern *font = fallbacks->fonts->fonts[i];
        FcChar8 *path = NULL;
        int index = 0;
        if (!has_outline_of(font, character))
            continue;
        FcPatternGetString(font, FC_FILE, 0, &path);
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        return (FontFile){(const char *)path, index};
    }
    return (FontFile){0};
}

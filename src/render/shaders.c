#include "render/shaders.h"

#include "base/folders.h"

#include <errno.h>
#include <stdio.h>

static const char *const FILE_NAMES[SHADER_FILE_COUNT] = {"mesh.vert",  "mesh.frag",  "model.vert", "model.frag",
                                                          "cover.vert", "cover.frag", "solid.vert", "solid.frag"};

Shaders shaders_create(const char *folder) {
    Shaders shaders = {0};
    for (int i = 0; i < SHADER_FILE_COUNT; i++) {
        size_t size = strlen(folder) + strlen(FILE_NAMES[i]) + sizeof "/";
        shaders.paths[i] = NEW_MANY(char, size);
        snprintf(shaders.paths[i], size, "%s/%s", folder, FILE_NAMES[i]);
    }
    return shaders;
}

static void delete_programs(const GLuint programs[PROGRAM_COUNT]) {
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(programs[i]);
}

void shaders_free(Shaders *shaders) {
    delete_programs(shaders->programs);
    for (int i = 0; i < SHADER_FILE_COUNT; i++)
        free(shaders->paths[i]);
}

/* The version must come first, so the prelude goes after that line. */
static void give_source(GLuint shader, const char *source, const char *prelude) {
    size_t version_length = strcspn(source, "\n");
    const char *parts[] = {source, "\n", prelude, "\n#line 2", source + version_length};
    const GLint lengths[] = {(GLint)version_length, -1, -1, -1, -1};
    if (prelude)
        glShaderSource(shader, COUNT_OF(parts), parts, lengths);
    else
        glShaderSource(shader, 1, &source, NULL);
}

static bool read_source(GLuint shader, const char *path, const char *prelude, Error *error) {
    FILE *file = fopen(path, "r");
    if (!file)
        return error_set(error, "%s: %s", path, strerror(errno));
    char *source = NULL;
    size_t capacity = 0;
    bool has_text = getdelim(&source, &capacity, '\0', file) > 0;
    if (has_text)
        give_source(shader, source, prelude);
    free(source);
    fclose(file);
    return has_text || error_set(error, "%s: there is no shader in it", path);
}

/* Later complaints mostly follow from the first. */
static const char *first_line(char *log) {
    log[strcspn(log, "\n")] = '\0';
    return log;
}

static bool compile(GLuint shader, const char *path, Error *error) {
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        return true;
    char log[ERROR_LENGTH] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return error_set(error, "%s: %s", path, first_line(log));
}

static bool attach(GLuint program, GLenum stage, const char *path, const char *prelude, Error *error) {
    GLuint shader = glCreateShader(stage);
    bool compiled = read_source(shader, path, prelude, error) && compile(shader, path, error);
    if (compiled)
        glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

static bool build(GLuint program, const char *vertex_path, const char *fragment_path, const char *prelude,
                  Error *error) {
    if (!attach(program, GL_VERTEX_SHADER, vertex_path, NULL, error) ||
        !attach(program, GL_FRAGMENT_SHADER, fragment_path, prelude, error))
        return false;
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[ERROR_LENGTH] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return error_set(error, "%s with %s: %s", vertex_path, fragment_path, first_line(log));
}

bool shaders_load(Shaders *shaders, Error *error) {
    GLuint fresh[PROGRAM_COUNT] = {0};
    for (size_t i = 0; i < PROGRAM_COUNT; i++) {
        fresh[i] = glCreateProgram();
        if (!build(fresh[i], shaders->paths[2 * i], shaders->paths[2 * i + 1], NULL, error)) {
            delete_programs(fresh);
            return false;
        }
    }
    delete_programs(shaders->programs);
    memcpy(shaders->programs, fresh, sizeof fresh);
    return true;
}

bool shaders_build_named(const Shaders *shaders, GLuint program, const char *name, const char *prelude, Error *error) {
    char folder[PATH_MAX];
    char vertex_path[PATH_MAX];
    char fragment_path[PATH_MAX];
    folder_of_file(folder, shaders->paths[0]);
    path_compose(vertex_path, "%s/%s.vert", folder, name);
    path_compose(fragment_path, "%s/%s.frag", folder, name);
    return build(program, vertex_path, fragment_path, prelude, error);
}

void shader_set_number(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void shader_set_vec2(GLuint program, const char *name, Vec2 value) {
    glUniform2f(glGetUniformLocation(program, name), (float)value.x, (float)value.y);
}

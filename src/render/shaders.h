/* The renderer's GL programs, each built from a vertex and a fragment shader file. */
#pragma once

#include "base/error.h"
#include "base/vec2.h"

#include <glad/gl.h>

enum { PROGRAM_MESH, PROGRAM_MODEL, PROGRAM_COVER, PROGRAM_SOLID, PROGRAM_COUNT };
enum { SHADER_FILE_COUNT = 2 * PROGRAM_COUNT };

typedef struct {
    char *paths[SHADER_FILE_COUNT];
    GLuint programs[PROGRAM_COUNT];
} Shaders;

/* Loads nothing yet. */
Shaders shaders_create(const char *folder);
void shaders_free(Shaders *shaders);
/* Replaces all the programs or none. */
bool shaders_load(Shaders *shaders, Error *error);
/* For a program that is seldom needed, from NAME.vert and NAME.frag. A `prelude` goes at the top of the second. */
bool shaders_build_named(const Shaders *shaders, GLuint program, const char *name, const char *prelude, Error *error);

/* The program must be in use. */
void shader_set_number(GLuint program, const char *name, double value);
void shader_set_vec2(GLuint program, const char *name, Vec2 value);

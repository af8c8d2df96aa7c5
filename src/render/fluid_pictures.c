#include "render/fluid_pictures.h"

#include "render/fluid_device.h"
#include "render/renderer_state.h"

#include <float.h>
#include <stdio.h>

#define SHORTEST_GL_STEP 0.004 /* s */
#define LONGEST_LAG 0.5        /* s by which the picture may run ahead of a fluid, or behind it */

enum { FIRST_UNIT = 8, MOST_GL_STEPS = 16 /* in a frame */ };
enum { TEXTURE_U, TEXTURE_V, TEXTURE_SOLID, TEXTURE_FIRST_FIELD };

FluidLook fluid_usual_look(void) {
    return (FluidLook){.wanted = true, .scale = 1, .wall = {222, 219, 210, UINT8_MAX}};
}

void fluid_pictures_free(FluidPictures *pictures) {
    fluid_device_destroy(pictures->device);
    for (int show = 0; show < SHOW_COUNT; show++)
        glDeleteProgram(pictures->programs[show]);
    glDeleteVertexArrays(1, &pictures->vertex_array);
    glDeleteTextures(FLUID_TEXTURES, pictures->textures);
    *pictures = (FluidPictures){0};
}

/* It is not `wanted` if the fluid is not to be drawn. */
static FluidLook look_of(const FluidMoment *moment, int index) {
    if (moment->looks && moment->looks[index].wanted)
        return moment->looks[index];
    return moment->fluids->items[index]->params.visible ? fluid_usual_look() : (FluidLook){0};
}

static FluidShow show_of(const FluidLook *look) {
    if (look->count == 0)
        return SHOW_GLOW;
    return look->field < FIELD_U ? SHOW_DYE : (FluidShow)(SHOW_SPEED + look->field - FIELD_SPEED);
}

static bool need_program(FluidPictures *pictures, const Renderer *renderer, FluidShow show, Error *error) {
    static const char *const samplers[FLUID_TEXTURES] = {"u", "v", "solid", "first", "second", "third"};
    if (pictures->programs[show])
        return true;
    if (!pictures->vertex_array) {
        glGenVertexArrays(1, &pictures->vertex_array);
        glGenTextures(FLUID_TEXTURES, pictures->textures);
    }
    char prelude[sizeof "#define SHOW 2147483647"];
    snprintf(prelude, sizeof prelude, "#define SHOW %u", show);
    GLuint program = pictures->programs[show] = glCreateProgram();
    if (!shaders_build_named(&renderer->shaders, program, "fluid", prelude, error)) {
        fluid_pictures_free(pictures);
        return false;
    }
    glUseProgram(program);
    for (int i = 0; i < FLUID_TEXTURES; i++)
        glUniform1i(glGetUniformLocation(program, samplers[i]), FIRST_UNIT + i);
    return true;
}

/* Up to the very moment that is shown, so that it moves with every frame. */
static bool drive(FluidPictures *pictures, Fluid *fluid, const FluidMoment *moment, Error *error) {
    if (!pictures->device)
        pictures->device = fluid_device_create(moment->renderer, error);
    if (!pictures->device)
        return false;
    double seconds = moment->time - fluid->time;
    int steps = seconds < SHORTEST_GL_STEP ? 0 : (int)clamp(round(seconds / fluid->params.interval), 1, MOST_GL_STEPS);
    for (int step = 0; step < steps; step++)
        fluid_step(fluid, lesser(seconds / steps, LONGEST_FLUID_STEP), pictures->device);
    fluid->driven = true;
    return true;
}

bool fluid_pictures_prepare(FluidPictures *pictures, const FluidMoment *moment, Error *error) {
    for (int i = 0; i < moment->fluids->count; i++) {
        Fluid *fluid = moment->fluids->items[i];
        FluidParams *params = &fluid->params;
        FluidLook look = look_of(moment, i);
        if (look.wanted && !need_program(pictures, moment->renderer, show_of(&look), error))
            return false;
        if (moment->is_held)
            continue;
        if (params->backend == BACKEND_AUTO && moment->interactive)
            params->backend = fluid_device_is_software() ? BACKEND_CPU : BACKEND_GL;
        if (params->backend == BACKEND_GL && params->interval > 0 && !drive(pictures, fluid, moment, error))
            return false;
    }
    return true;
}

/* With the extra column and row that faces need. A plane that holds nothing reads as zero. */
static void upload(const FluidPictures *pictures, int index, const Plane *plane) {
    glActiveTexture(GL_TEXTURE0 + FIRST_UNIT + index);
    glBindTexture(GL_TEXTURE_2D, plane->block ? pictures->textures[index] : 0);
    if (!plane->block)
        return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, plane->stride);
    if (plane->bytes)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, plane->columns + 1, plane->rows + 1, 0, GL_RED, GL_UNSIGNED_BYTE,
                     plane->bytes);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, plane->columns + 1, plane->rows + 1, 0, GL_RED, GL_FLOAT,
                     plane->values);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

static void upload_fields(const FluidPictures *pictures, const Fluid *fluid, const FluidLook *look) {
    FluidShow show = show_of(look);
    upload(pictures, TEXTURE_U, &fluid->velocity[AXIS_X]);
    upload(pictures, TEXTURE_V, &fluid->velocity[AXIS_Y]);
    upload(pictures, TEXTURE_SOLID, &fluid->solid);
    if (show == SHOW_DYE || show == SHOW_PRESSURE)
        upload(pictures, TEXTURE_FIRST_FIELD, show == SHOW_DYE ? &fluid->dyes[look->field] : &fluid->pressure);
    for (int dye = 0; show == SHOW_GLOW && TEXTURE_FIRST_FIELD + dye < FLUID_TEXTURES; dye++)
        upload(pictures, TEXTURE_FIRST_FIELD + dye, &fluid->dyes[dye]);
    glActiveTexture(GL_TEXTURE0);
}

static void spell_colour(GLfloat parts[4], Colour colour) {
    const uint8_t bytes[] = {colour.red, colour.green, colour.blue, colour.alpha};
    for (int i = 0; i < COUNT_OF(bytes); i++)
        parts[i] = (float)bytes[i] / UINT8_MAX;
}

static void set_shades(GLuint program, const FluidLook *look) {
    GLfloat colours[MOST_FLUID_SHADES][4];
    GLfloat limits[MOST_FLUID_SHADES];
    GLfloat wall[4];
    for (int i = 0; i < MOST_FLUID_SHADES; i++) {
        spell_colour(colours[i], look->colours[i]);
        limits[i] = (float)clamp(look->limits[i], -FLT_MAX, FLT_MAX);
    }
    spell_colour(wall, look->wall);
    glUniform4fv(glGetUniformLocation(program, "colours"), MOST_FLUID_SHADES, colours[0]);
    glUniform1fv(glGetUniformLocation(program, "limits"), MOST_FLUID_SHADES, limits);
    glUniform4fv(glGetUniformLocation(program, "wall"), 1, wall);
    glUniform1i(glGetUniformLocation(program, "count"), look->count);
    glUniform1i(glGetUniformLocation(program, "blends"), look->smooth);
    shader_set_number(program, "scale", look->scale);
}

static void draw_fluid(const FluidPictures *pictures, const FluidMoment *moment, const Fluid *fluid,
                       const FluidLook *look) {
    GLuint program = pictures->programs[show_of(look)];
    double lag = moment->time - fluid->time;
    renderer_use_world_program(moment->renderer, program);
    upload_fields(pictures, fluid, look);
    set_shades(program, look);
    shader_set_vec2(program, "origin", vec2_subtract(fluid->corner, moment->renderer->camera.centre));
    shader_set_vec2(program, "size", (Vec2){fluid->columns, fluid->rows});
    shader_set_number(program, "cell", fluid->cell);
    shader_set_number(program, "lag", fabs(lag) <= LONGEST_LAG ? lag : 0);
    glBindVertexArray(pictures->vertex_array);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    renderer_count_draw(moment->renderer, 6);
}

void fluid_pictures_draw(const FluidPictures *pictures, const FluidMoment *moment) {
    for (int i = 0; i < moment->fluids->count; i++) {
        FluidLook look = look_of(moment, i);
        if (look.wanted)
            draw_fluid(pictures, moment, moment->fluids->items[i], &look);
    }
}

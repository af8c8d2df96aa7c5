#include "render/fluid_pictures.h"

#include "render/fluid_device.h"
#include "render/renderer_state.h"

#include <float.h>

#define SHORTEST_GL_STEP 0.004 /* s */
#define LONGEST_LAG 0.5        /* s by which the picture may run ahead of a fluid, or behind it */

enum { FIRST_UNIT = 8, MOST_GL_STEPS = 16 /* in a frame */ };
enum { TEXTURE_U, TEXTURE_V, TEXTURE_SOLID, TEXTURE_FIRST_FIELD };
/* As in shaders/fluid.frag. */
enum { SHOW_GLOW, SHOW_DYE, SHOW_SPEED, SHOW_PRESSURE, SHOW_CURL };

FluidLook fluid_usual_look(void) {
    return (FluidLook){.wanted = true, .scale = 1, .wall = {222, 219, 210, UINT8_MAX}};
}

void fluid_pictures_free(FluidPictures *pictures) {
    fluid_device_destroy(pictures->device);
    glDeleteProgram(pictures->program);
    glDeleteVertexArrays(1, &pictures->vertex_array);
    glDeleteTextures(FLUID_TEXTURES, pictures->textures);
    *pictures = (FluidPictures){0};
}

static bool build_program(FluidPictures *pictures, const Renderer *renderer, Error *error) {
    static const char *const samplers[FLUID_TEXTURES] = {"u", "v", "solid", "first", "second", "third"};
    pictures->program = glCreateProgram();
    if (!shaders_build_named(&renderer->shaders, pictures->program, "fluid", NULL, error)) {
        fluid_pictures_free(pictures);
        return false;
    }
    glUseProgram(pictures->program);
    glGenVertexArrays(1, &pictures->vertex_array);
    glGenTextures(FLUID_TEXTURES, pictures->textures);
    for (int i = 0; i < FLUID_TEXTURES; i++)
        glUniform1i(glGetUniformLocation(pictures->program, samplers[i]), FIRST_UNIT + i);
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
    array_each(fluid, moment->fluids) {
        FluidParams *params = &(*fluid)->params;
        if (!pictures->program && !build_program(pictures, moment->renderer, error))
            return false;
        if (params->backend == BACKEND_AUTO && moment->interactive)
            params->backend = fluid_device_is_software() ? BACKEND_CPU : BACKEND_GL;
        if (params->backend == BACKEND_GL && params->interval > 0 && !drive(pictures, *fluid, moment, error))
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

static int upload_fields(const FluidPictures *pictures, const Fluid *fluid, const FluidLook *look) {
    int show = look->count == 0 ? SHOW_GLOW : look->field < FIELD_U ? SHOW_DYE : SHOW_SPEED + look->field - FIELD_SPEED;
    upload(pictures, TEXTURE_U, &fluid->velocity[AXIS_X]);
    upload(pictures, TEXTURE_V, &fluid->velocity[AXIS_Y]);
    upload(pictures, TEXTURE_SOLID, &fluid->solid);
    if (show == SHOW_DYE || show == SHOW_PRESSURE)
        upload(pictures, TEXTURE_FIRST_FIELD, show == SHOW_DYE ? &fluid->dyes[look->field] : &fluid->pressure);
    for (int dye = 0; show == SHOW_GLOW && TEXTURE_FIRST_FIELD + dye < FLUID_TEXTURES; dye++)
        upload(pictures, TEXTURE_FIRST_FIELD + dye, &fluid->dyes[dye]);
    glActiveTexture(GL_TEXTURE0);
    return show;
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
    GLuint program = pictures->program;
    double lag = moment->time - fluid->time;
    renderer_use_world_program(moment->renderer, program);
    glUniform1i(glGetUniformLocation(program, "show"), upload_fields(pictures, fluid, look));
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
    const FluidLook usual = fluid_usual_look();
    for (int i = 0; i < moment->fluids->count; i++) {
        const Fluid *fluid = moment->fluids->items[i];
        bool is_wanted = moment->looks && moment->looks[i].wanted;
        if (is_wanted || fluid->params.visible)
            draw_fluid(pictures, moment, fluid, is_wanted ? &moment->looks[i] : &usual);
    }
}

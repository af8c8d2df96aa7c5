#include "render/fluid_device.h"

#include "render/renderer_state.h"

enum { FIRST_UNIT = 8, PROGRAMS = KERNEL_COUNT + REDUCTION_COUNT, MARGIN = 1 + 2 * PLANE_RIM };

#define KERNEL_PRELUDE(name) "#define KERNEL " #name,
static const char *const PRELUDES[PROGRAMS] = {EACH_KERNEL(KERNEL_PRELUDE) "#define REDUCTION add_value",
                                               "#define REDUCTION add_product", "#define REDUCTION keep_largest"};

typedef struct {
    GLuint name;
    GLint numbers, along, size, wraps, ghost_scale, ghost_offset;
} Program;

/* A plane's copy. One of floats can be drawn to. */
typedef struct {
    GLuint texture, framebuffer;
    int width, height;
    bool is_mask;
} Target;

typedef struct {
    Device device;
    Program programs[PROGRAMS];
    ARRAY(Target) targets; /* by slot */
    ARRAY(Target) spares;  /* one of each size, for a pass that writes over its input */
    Target by_row;
    GLuint vertex_array;
} GlDevice;

static void target_free(Target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->texture);
    *target = (Target){0};
}

/* Leaves it bound to the active unit. */
static void target_shape(Target *target, int width, int height, bool is_mask) {
    if (target->width == width && target->height == height && target->is_mask == is_mask) {
        glBindTexture(GL_TEXTURE_2D, target->texture);
        return;
    }
    target_free(target);
    *target = (Target){.width = width, .height = height, .is_mask = is_mask};
    glGenTextures(1, &target->texture);
    glBindTexture(GL_TEXTURE_2D, target->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (is_mask) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R8UI, width, height, 0, GL_RED_INTEGER, GL_UNSIGNED_BYTE, NULL);
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, width, height, 0, GL_RED, GL_FLOAT, NULL);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
}

static Target *bind_plane(GlDevice *gl, const Plane *plane, int unit) {
    while (gl->targets.count <= plane->slot)
        array_push(&gl->targets, (Target){0});
    Target *target = &gl->targets.items[plane->slot];
    glActiveTexture(GL_TEXTURE0 + FIRST_UNIT + unit);
    target_shape(target, plane->columns + MARGIN, plane->rows + MARGIN, plane->bytes);
    return target;
}

static Target *spare_like(GlDevice *gl, const Target *target) {
    array_each(spare, &gl->spares)
        if (spare->width == target->width && spare->height == target->height)
            return spare;
    array_push(&gl->spares, (Target){0});
    target_shape(&array_last(&gl->spares), target->width, target->height, false);
    return &array_last(&gl->spares);
}

static void draw(const GlDevice *gl, const Target *target, int width, int height) {
    glActiveTexture(GL_TEXTURE0);
    glDisable(GL_BLEND);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, width, height);
    glBindVertexArray(gl->vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void use_program(const Program *program, const FluidPass *pass) {
    glUseProgram(program->name);
    glUniform4fv(program->numbers, 1, pass->numbers);
    glUniform2i(program->along, pass->axis == AXIS_X, pass->axis == AXIS_Y);
    glUniform2i(program->size, pass->rim->columns, pass->rim->rows);
    glUniform2i(program->wraps, pass->rim->wraps[AXIS_X], pass->rim->wraps[AXIS_Y]);
    glUniform4fv(program->ghost_scale, 1, pass->rim->scale);
    glUniform4fv(program->ghost_offset, 1, pass->rim->offset);
}

/* No texture may be read while it is drawn to, so the result goes to a spare, which then takes the plane's slot. */
static void run(Device *device, const FluidPass *pass) {
    GlDevice *gl = (GlDevice *)device;
    Target *spare = spare_like(gl, bind_plane(gl, pass->out, 0));
    for (int i = 0; i < PASS_INPUTS; i++)
        bind_plane(gl, pass->in[i] ? pass->in[i] : pass->in[0], i);
    for (int i = 0; i < PASS_MASKS && pass->masks[i]; i++)
        bind_plane(gl, pass->masks[i], PASS_INPUTS + i);
    use_program(&gl->programs[pass->kernel], pass);
    draw(gl, spare, pass->rim->columns + 2 * PLANE_RIM, pass->rim->rows + 2 * PLANE_RIM);
    Target drawn = *spare;
    *spare = gl->targets.items[pass->out->slot];
    gl->targets.items[pass->out->slot] = drawn;
}

static double reduce(Device *device, Reduction reduction, const Plane *first, const Plane *second, const Rim *rim) {
    GlDevice *gl = (GlDevice *)device;
    float by_row[FLUID_LONGEST_SIDE + 1];
    bind_plane(gl, first, 0);
    bind_plane(gl, second, 1);
    use_program(&gl->programs[KERNEL_COUNT + reduction], &(FluidPass){.rim = rim});
    draw(gl, &gl->by_row, rim->rows, 1);
    glReadPixels(0, 0, rim->rows, 1, GL_RED, GL_FLOAT, by_row);
    return device_reduce_rows(reduction, by_row, rim->rows);
}

static void send(Device *device, const Plane *plane) {
    const Target *target = bind_plane((GlDevice *)device, plane, 0);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, plane->stride);
    if (target->is_mask)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, GL_RED_INTEGER, GL_UNSIGNED_BYTE,
                        mask_at(plane, -PLANE_RIM, -PLANE_RIM));
    else
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, target->width, target->height, GL_RED, GL_FLOAT,
                        plane_at(plane, -PLANE_RIM, -PLANE_RIM));
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glActiveTexture(GL_TEXTURE0);
}

static void fetch(Device *device, Plane *plane) {
    const Target *target = bind_plane((GlDevice *)device, plane, 0);
    glActiveTexture(GL_TEXTURE0);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, plane->stride);
    glReadPixels(0, 0, target->width, target->height, GL_RED, GL_FLOAT, plane_at(plane, -PLANE_RIM, -PLANE_RIM));
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
}

static bool build_program(Program *program, const Renderer *renderer, const char *prelude, Error *error) {
    static const char *const samplers[PASS_INPUTS + PASS_MASKS] = {"in0", "in1", "in2", "in3", "mask0", "mask1"};
    GLuint name = program->name = glCreateProgram();
    if (!shaders_build_named(&renderer->shaders, name, "fluid_pass", prelude, error))
        return false;
    glUseProgram(name);
    for (int i = 0; i < COUNT_OF(samplers); i++)
        glUniform1i(glGetUniformLocation(name, samplers[i]), FIRST_UNIT + i);
    program->numbers = glGetUniformLocation(name, "numbers");
    program->along = glGetUniformLocation(name, "along");
    program->size = glGetUniformLocation(name, "size");
    program->wraps = glGetUniformLocation(name, "wraps");
    program->ghost_scale = glGetUniformLocation(name, "ghost_scale");
    program->ghost_offset = glGetUniformLocation(name, "ghost_offset");
    return true;
}

Device *fluid_device_create(const Renderer *renderer, Error *error) {
    GlDevice *gl = NEW(GlDevice);
    gl->device = (Device){run, reduce, send, fetch};
    glGenVertexArrays(1, &gl->vertex_array);
    glActiveTexture(GL_TEXTURE0 + FIRST_UNIT);
    target_shape(&gl->by_row, FLUID_LONGEST_SIDE + 1, 1, false);
    glActiveTexture(GL_TEXTURE0);
    for (int i = 0; i < PROGRAMS; i++)
        if (!build_program(&gl->programs[i], renderer, PRELUDES[i], error)) {
            fluid_device_destroy(&gl->device);
            return NULL;
        }
    return &gl->device;
}

void fluid_device_destroy(Device *device) {
    GlDevice *gl = (GlDevice *)device;
    if (!gl)
        return;
    for (int i = 0; i < PROGRAMS; i++)
        glDeleteProgram(gl->programs[i].name);
    array_each(target, &gl->targets)
        target_free(target);
    array_each(spare, &gl->spares)
        target_free(spare);
    target_free(&gl->by_row);
    array_free(&gl->targets);
    array_free(&gl->spares);
    glDeleteVertexArrays(1, &gl->vertex_array);
    free(gl);
}

bool fluid_device_is_software(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return !name || strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader");
}

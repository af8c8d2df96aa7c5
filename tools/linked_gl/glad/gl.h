/* Stands in for the generated loader on systems whose glad is version 1, which has another interface. The functions
 * come from libOpenGL, which passes each call to the current context, so there is nothing to load. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#define GLAD_MAKE_VERSION(major, minor) ((major)*10000 + (minor))

typedef void (*GLADapiproc)(void);
typedef GLADapiproc (*GLADloadfunc)(const char *name);

/* The version of the current context, or 0 when there is none. */
static inline int gladLoadGL(GLADloadfunc load __attribute__((unused))) {
    GLint major = 0;
    GLint minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    return GLAD_MAKE_VERSION(major, minor);
}

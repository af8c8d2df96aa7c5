/* What a window does for its world unasked: it keeps the last minutes for rewinding, and saves a copy now and then. */
#pragma once

#include "api/scripts.h"

typedef struct Session Session;

Session *session_begin(Scripts *scripts);
/* Once a frame, outside any script. After it the scripts may have another world. Each failure is told once. */
bool session_tick(Session *session, Error *error);
/* Before the scripts are freed. Changes that are not saved are left to be recovered. */
void session_end(Session *session);

/* The man page, in roff, from the description of the command line. */
#pragma once

#include <stdio.h>

void man_page_write(FILE *file);

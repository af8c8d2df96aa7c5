/* What SDL leaves undone under X11. Call these once video has started; under any other driver they do nothing. */
#pragma once

/* The density that the desktop asks its programs to draw for, or 0. SDL tells only that of the glass. */
double x11_desktop_dpi(void);
/* Xlib ends a program when any request fails, as a reply does if whoever was dragging a file has ended since. */
void x11_outlive_errors(void);

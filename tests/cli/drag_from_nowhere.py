#!/usr/bin/env python3
"""Usage: drag_from_nowhere.py WINDOW

Tells an X window of a drag whose source has gone, as when a file manager ends while it drags a file.
"""
import ctypes
import sys
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

CLIENT_MESSAGE = 33
XDND_VERSION = 5


class ClientMessage(ctypes.Structure):
    _fields_ = [
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 5),
        ("padding", c_long * 24),
    ]


xlib = ctypes.CDLL("libX11.so.6")
xlib.XOpenDisplay.restype = c_void_p
display = c_void_p(xlib.XOpenDisplay(None))
target = c_ulong(int(sys.argv[1]))
source = xlib.XCreateSimpleWindow(display, target, 0, 0, 1, 1, 0, c_ulong(0), c_ulong(0))
xlib.XDestroyWindow(display, c_ulong(source))
for name in (b"XdndEnter", b"XdndPosition", b"XdndDrop"):
    message = ClientMessage(type=CLIENT_MESSAGE, window=target, format=32)
    message.message_type = xlib.XInternAtom(display, c_char_p(name), False)
    message.data[:2] = (source, XDND_VERSION << 24)
    xlib.XSendEvent(display, target, False, c_long(0), ctypes.byref(message))
xlib.XCloseDisplay(display)

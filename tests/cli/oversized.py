#!/usr/bin/env python3
"""Writes a file that is just past one of the limits, or is costly to read: oversized.py NAME >FILE"""
import bz2
import gzip
import math
import struct
import sys
import zlib

MIB = 1 << 20
DEGREES_PER_METRE = 1 / 111_195
BUILDING = {"building": "yes"}
STREET = {"highway": "residential"}


# PBF


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def integer(number: int, value: int) -> bytes:
    return varint(number << 3) + varint(value)


def field(number: int, content: bytes) -> bytes:
    return varint(number << 3 | 2) + varint(len(content)) + content


def block(kind: bytes, content: bytes, packed: bool = False) -> bytes:
    payload = integer(2, len(content)) + field(3, zlib.compress(content)) if packed else field(1, content)
    label = field(1, kind) + integer(3, len(payload))
    return struct.pack(">I", len(label)) + label + payload


def pbf(groups, strings: bytes = field(1, b"")) -> bytes:
    return block(b"OSMHeader", b"") + b"".join(block(b"OSMData", field(1, strings) + field(2, each)) for each in groups)


def dense_nodes(first: int, count: int) -> bytes:
    return field(2, field(1, varint(2 * first) + b"\2" * (count - 1)) + field(8, bytes(count)) + field(9, bytes(count)))


def bare_elements(kind: int, count: int) -> bytes:
    return pbf([b"".join(field(kind, integer(1, number)) for number in range(count))])


def highways(count: int) -> bytes:
    ways = b"".join(field(3, integer(1, number) + field(2, b"\1") + field(3, b"\1")) for number in range(count))
    return pbf([dense_nodes(1, 1), ways], field(1, b"") + field(1, b"highway"))


def long_lists(kind: int, numbers: list, length: int, times: int) -> bytes:
    return pbf([field(kind, integer(1, 1) + b"".join(field(number, bytes(length)) for number in numbers))] * times)


def strings(count: int, length: int, blocks: int) -> bytes:
    tables = (b"".join(field(1, b"%d %*d" % (part, length, i)) for i in range(count)) for part in range(blocks))
    return block(b"OSMHeader", b"") + b"".join(block(b"OSMData", field(1, table)) for table in tables)


# XML


def tags(pairs: dict) -> str:
    return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in pairs.items())


def way(number: int, points, pairs: dict) -> str:
    """The points are in metres. Those in one place are one node."""
    places = (f'<nd lon="{x * DEGREES_PER_METRE:.7f}" lat="{y * DEGREES_PER_METRE:.7f}"/>' for x, y in points)
    return f'<way id="{number}">{"".join(places)}{tags(pairs)}</way>\n'


def polygon(number: int, outers, inners) -> str:
    roles = {"outer": outers, "inner": inners}
    members = (f'<member type="way" ref="{ref}" role="{role}"/>' for role in roles for ref in roles[role])
    return f'<relation id="{number}">{"".join(members)}{tags({"type": "multipolygon", "natural": "water"})}</relation>'


def xml(*parts) -> bytes:
    return ("<osm>" + "".join(each for part in parts for each in part) + "</osm>").encode()


def ring(x: float, y: float, radius: float, count: int) -> list:
    angles = (2 * math.pi * (i % count) / count for i in range(count + 1))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def lattice(side: int, spacing: float) -> list:
    return [(spacing * (i % side - side / 2), spacing * (i // side - side / 2)) for i in range(side * side)]


def street_grid(side: int, spacing: float) -> bytes:
    points = lattice(side, spacing)
    lines = [points[i * side : (i + 1) * side] for i in range(side)] + [points[i::side] for i in range(side)]
    return xml(way(number, line, STREET) for number, line in enumerate(lines))


def islands(side: int) -> bytes:
    lake = way(0, ring(0, 0, 50 * side, 10 * side * side), {})
    holes = (way(1 + i, ring(x, y, 10, 4), {}) for i, (x, y) in enumerate(lattice(side, 50)))
    return xml([lake], holes, [polygon(1, [0], range(1, side * side + 1))])


def shores(side: int) -> bytes:
    return xml(way(i, [(x, y), (x + 9, y)], {"natural": "coastline"}) for i, (x, y) in enumerate(lattice(side, 50)))


# Saves and rasters


def words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def checked(content: bytes) -> bytes:
    return content + words(zlib.crc32(content))


def save(label: bytes, state_size: int) -> bytes:
    """The label is packed as one raw block of zstd. The state only claims its size."""
    packed = words(0xFD2FB528) + b"\xa0" + words(len(label)) + words(len(label) << 3 | 1)[:3] + label
    parts = words(len(packed), len(label), zlib.crc32(packed), 0, state_size, 0)
    return checked(checked(b"\x89byway\r\n" + words(1)) + parts) + packed


def png(width: int, height: int, rows: bytes = b"", interlaced: bool = False) -> bytes:
    """One bit to a pixel."""
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, interlaced)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
    framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def tiff(side: int, tile: int) -> bytes:
    entries = {256: side, 257: side, 258: 8, 259: 8, 262: 1, 322: tile, 323: tile, 324: 8, 325: 1}
    listed = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in entries.items())
    return b"II*\0" + words(8) + struct.pack("<H", len(entries)) + listed + words(0)


def sieve(side: int) -> bytes:
    return png(side, side, (b"\0" + b"\xff" * (side // 8) + b"\0" + b"\xaa" * (side // 8)) * (side // 2))


FILES = {
    "gzip_bomb": lambda: gzip.compress(b"<osm>") + gzip.compress(b" " * MIB) * 3000,
    "bzip2_bomb": lambda: bz2.compress(b"<osm>") + bz2.compress(b" " * MIB) * 3000,
    "pbf_bomb": lambda: pbf([]) + block(b"OSMData", field(9, bytes(MIB)), packed=True) * 3000,
    "unpacked": lambda: gzip.compress(b"<osm>") + (gzip.compress(b" " * MIB) + gzip.compress(b" " * 9000, 0)) * 2048,
    "block": lambda: pbf([]) + block(b"OSMData", bytes(32 * MIB), packed=True),
    "list": lambda: long_lists(3, [8], 4_000_001, 1),
    "nesting": lambda: b"<osm>" + b"<a>" * 32,
    "markup": lambda: b"<osm><!--" + b"x" * 2 * MIB,
    "nodes": lambda: pbf(dense_nodes(i * 900_000, 900_000) for i in range(9)),
    "ways": lambda: bare_elements(3, 2_000_001),
    "relations": lambda: bare_elements(4, 250_001),
    "way_nodes": lambda: long_lists(3, [8], 1_000_000, 17),
    "members": lambda: long_lists(4, [8, 9, 10], 1_000_000, 3),
    "tags": lambda: long_lists(3, [2, 3], 1_000_000, 9),
    "strings": lambda: strings(700_000, 1, 3),
    "text": lambda: strings(20, MIB, 7),
    "roads": lambda: street_grid(360, 50),
    "kilometres": lambda: street_grid(30, 30_000),
    "crowding": lambda: xml(way(i, [(0, i / 10), (90, i / 10)], STREET) for i in range(101)),
    "outlines": lambda: xml([way(1, ring(0, 0, 900, 4000), {})], (polygon(i, [1], []) for i in range(4001))),
    "islands": lambda: islands(60),
    "ten_times_the_islands": lambda: islands(190),
    "shores": lambda: shores(50),
    "save_size": lambda: save(b"", 1536 * MIB + 1),
    "save_nesting": lambda: save(b"\7\0" + b"\7\1" * 300 + b"\0", 0),
    "png_side": lambda: png(1_000_001, 1),
    "png_cells": lambda: png(200_001, 200_000),
    "png_interlaced": lambda: png(40_000, 40_000, interlaced=True),
    "tiff_side": lambda: tiff(1_000_001, 1_000_016),
    "tiff_tiles": lambda: tiff(40_000, 40_000),
    "corners": lambda: sieve(8000),
    "highways": lambda: highways(250_001),
    "scribble": lambda: xml([way(1, [(i % 40 / 4, i // 40 / 10) for i in range(4100)], STREET)]),
    "vast_building": lambda: xml([way(1, ring(0, 0, 400_000, 4), BUILDING), way(2, [(0, 0), (300, 0)], STREET)]),
    "desert": lambda: xml(way(i, [(0, 0), end], STREET) for i, end in enumerate(ring(0, 0, 10_000, 3)[:3])),
}

sys.stdout.buffer.write(FILES[sys.argv[1]]())

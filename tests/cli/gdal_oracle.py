#!/usr/bin/python3
"""Judges `byway vectorize` by GDAL: every polygon is valid and wound as RFC 7946 says, has its corners on those of
the cells, and gives back the raster when it is drawn again.

Usage: gdal_oracle.py BYWAY formats|places|rare_places|RASTER...
"""
import json
import subprocess
import sys

import numpy as np
from osgeo import gdal, gdal_array, ogr, osr

gdal.UseExceptions()
gdal.PushErrorHandler("CPLQuietErrorHandler")
BYWAY = sys.argv[1]
UTM = (500000, 30, 0, 4100000, 0, -30)
NOISE = np.random.default_rng(1).integers(0, 3, (37, 45))


def system(name):
    reference = osr.SpatialReference()
    reference.SetFromUserInput(name)
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


def write(path, cells, place=UTM, crs=None, nodata=None, options="", point=False):
    source = gdal_array.OpenArray(cells)
    source.SetGeoTransform(place)
    if crs:
        source.SetSpatialRef(system(crs))
    if nodata is not None:
        source.GetRasterBand(1).SetNoDataValue(nodata)
    if point:
        source.SetMetadataItem("AREA_OR_POINT", "Point")
    driver = {"tif": "GTiff", "png": "PNG", "asc": "AAIGrid"}[path[-3:]]
    gdal.GetDriverByName(driver).CreateCopy(path, source, options=options.split())
    return path


def rings_in_cells(raster, geometry, to_raster):
    """Gives each part as a list of rings, in columns and rows."""
    inverse = np.reshape(gdal.InvGeoTransform(raster.GetGeoTransform(True) or (0, 1, 0, 0, 0, -1)), (2, 3))
    for part in geometry["coordinates"] if geometry["type"] == "MultiPolygon" else [geometry["coordinates"]]:
        rings = []
        for index, ring in enumerate(part):
            x, y = (np.array(ring) - ring[0]).T
            assert (x[:-1] @ y[1:] > x[1:] @ y[:-1]) == (index == 0), "a ring is wound the wrong way"
            points = to_raster(ring) @ inverse[:, 1:].T + inverse[:, 0]
            assert np.abs(points - points.round()).max() < 0.005, "a corner is out of place"
            rings.append(points.round().tolist())
        yield rings


def way_back(raster, flags):
    crs = raster.GetSpatialRef()
    if not crs or "--keep-crs" in flags:
        return np.array
    transformation = osr.CoordinateTransformation(system("EPSG:4326"), crs)
    west = raster.GetGeoTransform()[0]

    def to_raster(ring):
        points = np.array(transformation.TransformPoints(ring))[:, :2]
        assert np.abs(np.array(ring)[:, 0]).max() < 180.01, "it is not cut at the antimeridian"
        points[:, 0] += 360 * (crs.IsGeographic() and points[:, 0].min() < west - 1e-6)
        return points

    return to_raster


def check(path, *flags, expected=None):
    print(path, *flags, file=sys.stderr)
    subprocess.run([BYWAY, "vectorize", path, "-o", "out.geojson", *flags], check=True)
    raster = gdal.Open(path)
    if expected is None:
        band = raster.GetRasterBand(1)
        expected = band.ReadAsArray().astype(float)
        if "--keep-nodata" not in flags:
            expected[band.GetMaskBand().ReadAsArray() == 0] = np.nan
    written = ogr.Open("out.geojson")
    assert all(feature.geometry().IsValid() for feature in written.GetLayer()), "a polygon is not valid"
    if "--keep-crs" in flags:
        assert written.GetLayer().GetSpatialRef().IsSame(raster.GetSpatialRef())
    store = ogr.GetDriverByName("Memory").CreateDataSource("")
    layer = store.CreateLayer("cells")
    layer.CreateField(ogr.FieldDefn("value", ogr.OFTReal))
    to_raster, area = way_back(raster, flags), 0
    with open("out.geojson", encoding="utf-8") as file:
        features = json.load(file)["features"]
    for feature in features:
        shape = {"type": "MultiPolygon", "coordinates": list(rings_in_cells(raster, feature["geometry"], to_raster))}
        copy = ogr.Feature(layer.GetLayerDefn())
        copy.SetGeometry(ogr.CreateGeometryFromJson(json.dumps(shape)))
        copy["value"] = feature["properties"]["value"]
        area += copy.geometry().Area()
        layer.CreateFeature(copy)
    drawn = np.full(expected.shape, np.nan)
    canvas = gdal_array.OpenArray(drawn)
    canvas.SetGeoTransform((0, 1, 0, 0, 0, 1))
    gdal.RasterizeLayer(canvas, [1], layer, options=["ATTRIBUTE=value"])
    np.testing.assert_allclose(canvas.ReadAsArray(), expected, rtol=1e-7)
    assert area == np.count_nonzero(~np.isnan(expected)), "polygons overlap"


def check_formats():
    cells = NOISE[:20, :19]
    octets = cells.astype("uint8")
    colours = np.stack([octets, octets * 2, octets * 3])
    check(write("bytes.tif", octets, nodata=1))
    check("bytes.tif", "--keep-nodata", "--connected", "8")
    check(write("bits.tif", octets, options="NBITS=2 COMPRESS=PACKBITS"))
    check(write("signed.tif", (cells * -300).astype("int16"), options="ENDIANNESS=BIG COMPRESS=LZW PREDICTOR=2"))
    tiled = "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16 "
    check(write("big.tif", (cells * 2e9).astype("uint32"), options=tiled + "BIGTIFF=YES COMPRESS=DEFLATE"))
    check(write("sparse.tif", np.pad(octets, 16, constant_values=9), nodata=9, options=tiled + "SPARSE_OK=YES"))
    reals = np.array([-3.4028235e38, 0.7, 0.25], "float32")[cells]
    check(write("reals.tif", reals, nodata=float(reals.min())))
    check("reals.tif", "--breaks", "0.25,0.7", expected=np.array([np.nan, 2, 1])[cells])
    check(write("gaps.tif", np.array([np.nan, 1e-9, -5])[cells]))
    for name, options in (("rgb.tif", ""), ("planes.tif", "INTERLEAVE=BAND COMPRESS=LZW"), ("rgb.png", "")):
        check(write(name, colours, options=options), expected=cells * 0x010203)
        check(name, "--band", "2", expected=cells * 2)
    for name, options in (("clear.png", ""), ("clear.tif", "ALPHA=YES")):
        check(write(name, np.stack([octets, (octets != 1) * np.uint8(255)]), options=options))
    check(write("deep.png", (cells * 30000).astype("uint16"), nodata=30000))
    check(write("bits.png", octets, options="NBITS=2"))
    check(write("text.asc", cells * 0.25, place=(5, 2, 0, 90, 0, -3), nodata=0.25))


def check_places():
    cells = NOISE[:12, :14].astype("uint8")
    check(write("utm.tif", cells, crs="EPSG:26912", point=True), "--connected", "8")
    check("utm.tif", "--keep-crs")
    check(write("turned.png", cells, place=(4321000, 30, 9, 3210000, 8, 30), crs="EPSG:3035"))
    check(write("pacific.asc", cells[:6, :12], place=(0, 30, 0, 90, 0, -30), crs="EPSG:4326"))
    # A hole one cell from an edge that bends by several.
    strip = np.zeros((3, 3000), "uint8")
    strip[1, 1500] = 1
    check(write("long.tif", strip, place=(350000, 100, 0, 7000000, 0, -100), crs="EPSG:32633"))


def check_rare_places():
    cells = NOISE.astype("uint8")
    check(write("turned.tif", cells, place=(4321000, 30, 9, 3210000, 8, 30), crs="EPSG:3035"))
    check(write("own.tif", cells, crs="+proj=aea +lat_1=30 +lat_2=45 +lon_0=-96 +datum=WGS84 +units=us-ft"))
    check(write("shifted.tif", cells, crs="+proj=tmerc +lon_0=7 +ellps=intl +towgs84=-87,-98,-121"))
    check(write("cited.tif", cells, crs="ESRI:54009"))
    check(write("aux.png", cells, place=(530000, 2, 0, 180000, 0, -2), crs="EPSG:27700"))
    check(write("prj.asc", cells, crs="EPSG:32733"))
    check(write("fiji.tif", cells, place=(819000, 30, 0, 8140000, 0, -30), crs="EPSG:32760"))
    half = 20037508.342789244
    check(write("mercator.tif", cells[:32, :32], place=(-half, half / 16, 0, half, 0, -half / 16), crs="EPSG:3857"))


SUITES = {"formats": check_formats, "places": check_places, "rare_places": check_rare_places}
for word in sys.argv[2:]:
    if word in SUITES:
        SUITES[word]()
    else:
        check(word, "--keep-nodata")
        check(word, "--connected", "8")

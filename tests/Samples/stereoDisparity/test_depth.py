"""Depth and point clouds."""

from pathlib import Path

import numpy as np
import pytest
from programs import refusal, result
from stereo_files import SAMPLE, read_pfm, small_pair, write_pair

CALIBRATION = """cam0=[600 0 50.5; 0 600 20.5; 0 0 1]
cam1=[600 0 53.5; 0 600 20.5; 0 0 1]
doffs=3
baseline=74.5
width=123
height=61
ndisp=20
"""


def flags():
    return ["-cpu", *write_pair(small_pair()), "-max-disparity=20", "-keep-holes"]


def read_cloud(path):
    header, _, body = Path(path).read_bytes().partition(b"end_header\n")
    points = np.frombuffer(body, [("xyz", "<f4", 3), ("rgb", "u1", 3)])
    assert header.startswith(
        b"ply\nformat binary_little_endian 1.0\nelement vertex %d\n" % len(points)
    )
    return points


def assert_geometry(focal, baseline, offset, centre):
    disparities = read_pfm("disparity.pfm")
    y, x = np.nonzero(np.isfinite(disparities) & (disparities + offset > 0))
    z = focal * baseline / (disparities[y, x] + offset)
    depth = read_pfm("depth.pfm")
    assert np.isfinite(depth).sum() == len(z) < depth.size
    np.testing.assert_allclose(depth[y, x], z, rtol=1e-6)
    points = read_cloud("cloud.ply")
    expected = np.stack([(x - centre[0]) * z / focal, (y - centre[1]) * z / focal, z], axis=1)
    np.testing.assert_allclose(points["xyz"], expected, rtol=1e-6)
    assert np.array_equal(points["rgb"], small_pair()[0][y, x])


def test_from_a_focal_length_and_a_baseline():
    result(SAMPLE, *flags(), "-focal=620", "-baseline=0.074")
    assert_geometry(620, 0.074, 0, (61, 30))


@pytest.mark.parametrize(
    "text",
    [
        CALIBRATION,
        "\ufeff" + CALIBRATION.replace("\n", "\r\n"),
        "My rig\n\n"
        + CALIBRATION.upper().replace("=", " = ").replace("74.5", "74.5  # mm").strip(),
        CALIBRATION.replace("doffs=3\n", ""),
        "cam0=[1200 0 101.5; 0 1200 41.5; 0 0 1]\ndoffs=6\nbaseline=74.5\nwidth=246\nheight=122\n",
    ],
    ids=["clean", "from Windows", "typed", "no doffs", "twice the size"],
)
def test_from_a_middlebury_calibration(text):
    Path("calib.txt").write_bytes(text.encode())
    result(SAMPLE, *flags(), "-calib=calib.txt")
    assert_geometry(600, 74.5, 3, (50.5, 20.5))


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("baseline=74.5", "", "baseline="),
        ("74.5", "74,5", "one number"),
        ("74.5", "nan", "one number"),
        ("74.5", "0", "above 0"),
        ("ndisp=20", "baseline=9", "more than once"),
        ("600 0 50.5", "600 50.5", "[f 0 cx"),
        ("height=61", "height=90", "123x90"),
    ],
)
def test_a_bad_calibration_is_refused(old, new, cause):
    Path("calib.txt").write_text(CALIBRATION.replace(old, new))
    assert cause in refusal(SAMPLE, *flags(), "-calib=calib.txt")

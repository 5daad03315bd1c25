"""Reads and writes the files of stereoDisparity's tests."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from programs import ROOT, select_size

SAMPLE = "stereoDisparity"
BUNDLED = [ROOT / "data" / f"stereo.im{side}.640x533.ppm" for side in range(2)]
TRUTH = ROOT / "data" / "stereo.truth.640x533.pfm"


def bundled_pair() -> list[NDArray[np.uint8]]:
    rasters = (path.read_bytes()[-533 * 640 * 3 :] for path in BUNDLED)
    return [np.frombuffer(raster, np.uint8).reshape(533, 640, 3) for raster in rasters]


def small_pair() -> list[NDArray[np.uint8]]:
    """A part of the bundled pair with a near ball, a far one and the floor."""
    return [image[230:291, 230:353] for image in bundled_pair()]


def write_pnm(path: str | Path, image: NDArray[Any], maxval: int = 255) -> None:
    header = f"P{5 if image.ndim == 2 else 6}\n{image.shape[1]} {image.shape[0]}\n{maxval}\n"
    Path(path).write_bytes(
        header.encode() + image.astype(">u2" if maxval > 255 else "u1").tobytes()
    )


def write_pair(images: list[NDArray[Any]], stem: str = "") -> list[str]:
    """Returns the flags that name the pair."""
    for side, image in zip(("left", "right"), images, strict=True):
        write_pnm(f"{stem}{side}.pnm", image)
    return [f"-left={stem}left.pnm", f"-right={stem}right.pnm"]


def write_gpu_sized_scene() -> list[str]:
    """Writes the bundled pair and truth.pfm (48 rows in the emulator), and returns its flags."""
    rows = select_size(slice(None), slice(236, 284))
    write_pfm("truth.pfm", read_pfm(TRUTH)[rows])
    return write_pair([image[rows] for image in bundled_pair()])


def read_pfm(path: str | Path) -> NDArray[np.float32]:
    magic, size, scale, raster = Path(path).read_bytes().split(b"\n", 3)
    assert magic == b"Pf" and float(scale) == -1
    width, height = map(int, size.split())
    return np.frombuffer(raster, "<f4").reshape(height, width)[::-1]


def write_pfm(path: str | Path, values: NDArray[Any], order: str = "<") -> None:
    header = f"Pf\n{values.shape[1]} {values.shape[0]}\n{-1.0 if order == '<' else 1.0}\n"
    Path(path).write_bytes(header.encode() + values[::-1].astype(f"{order}f4").tobytes())

"""Draws the stereo pictures in doc/images with the built sample."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
GAP = 8


def picture(*flags: str) -> Image.Image:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(ROOT / "build/bin/stereoDisparity"), "-cpu", "-picture=p.png", *flags]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return Image.open(Path(folder) / "p.png").convert("RGB")


def save(name: str, row: list[Image.Image]) -> None:
    width, height = row[0].size
    sheet = Image.new("RGB", ((width + GAP) * len(row) - GAP, height), "white")
    for place, image in enumerate(row):
        sheet.paste(image, (place * (width + GAP), 0))
    sheet.save(ROOT / "doc" / "images" / f"stereo-{name}.png", optimize=True)


def main() -> None:
    left = Image.open(ROOT / "data" / "stereo.im0.640x533.ppm")
    paths = picture("-method=sgm")
    save("pair", [left, paths])
    save("methods", [picture("-window=3"), picture("-window=17"), paths])
    unfiltered = picture("-uniqueness=0", "-left-right=off", "-speckle=0", "-median=off")
    stages = (unfiltered, picture("-keep-holes"), paths)
    save("filters", [stage.crop((70, 90, 370, 430)) for stage in stages])


if __name__ == "__main__":
    main()

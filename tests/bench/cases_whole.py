"""Whole processes, at a small, a usual and a ten times usual size that nothing was tuned to."""

import subprocess
import sys
from collections.abc import Iterator, Sequence

from figures import Figure
from PIL import Image
from programs import BUILD, ROOT, program

TITLE = "Whole processes"
# A child's peak memory starts from its parent's, so a fresh, small interpreter is the parent.
MEASURE = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def sweep(case: str, command: str, sizes: Sequence[int]) -> Figure:
    seconds, peaks = [], []
    for size in sizes:
        name, *words = command.replace("{N}", str(size)).split()
        launch = [sys.executable, "-S", "-c", MEASURE, str(program(name)), *words]
        time, peak = subprocess.check_output(launch, text=True).split()[-2:]
        seconds.append(float(time))
        peaks.append(f"{float(peak):,.0f}")
    listed = " / ".join(f"{size:,}" if size < 1e8 else f"{size:.1e}" for size in sizes)
    return Figure(f"{case}, N = {listed}; peak {' / '.join(peaks)} MiB", command, "s", seconds)


def nbody(device: str, usual: int) -> Iterator[Figure]:
    sizes = (307, usual, 10 * usual)
    bodies = f"nbody {device} -numbodies={{N}}"
    yield sweep("nbody", f"{bodies} -benchmark", sizes)
    yield sweep("fp64", f"{bodies} -benchmark -fp64", sizes)
    yield sweep("the check", f"{bodies} -compare", sizes)
    for extension in ("tipsy", "csv"):
        state = f"{{N}}.{extension}"
        yield sweep(f"to {extension}", f"{bodies} -model=plummer -steps=5 -output={state}", sizes)
        yield sweep(f"from {extension}", f"nbody {device} -input={state} -steps=5", sizes)
    if (BUILD / "libexec/nbody-view").exists():
        yield sweep("a picture", f"{bodies} -model=galaxy -screenshot=view.png", sizes)
    yield sweep("miniNbody", f"miniNbody {device} {{N}}", sizes)


def pi(device: str, usual: int) -> Iterator[Figure]:
    for kind, share in (("InlineP", 1), ("InlineQ", 1), ("P", 30), ("Q", 30)):
        if program(f"MC_EstimatePi{kind}").exists():
            sizes = (123_457, usual // share, 10 * usual // share)
            for precision in ("single", "double"):
                command = f"MC_EstimatePi{kind} {device} -precision={precision} -sims={{N}}"
                yield sweep(f"{kind}, {precision}", command, sizes)


def stereo(device: str) -> Iterator[Figure]:
    widths = (211, 1243, 3931)
    for width in widths:
        for number, side in enumerate("LR"):
            bundled = Image.open(ROOT / "data" / f"stereo.im{number}.640x533.ppm")
            image = bundled.resize((width, width * 2 // 3))
            for extension in ("ppm", "png", "jpg"):
                image.save(f"{side}{width}.{extension}", compress_level=1)
    for method, extension in (("sad", "ppm"), ("sgm", "ppm"), ("sgm", "png"), ("sgm", "jpg")):
        images = f"-left=L{{N}}.{extension} -right=R{{N}}.{extension}"
        command = f"stereoDisparity {device} -method={method} {images}"
        yield sweep(f"{method.upper()}, {extension}, N x 2N/3", command, widths)


def gpu() -> Iterator[Figure]:
    yield from nbody("-gpu", 50_021)
    yield from pi("-gpu", 30_000_000_001)
    yield from stereo("-gpu")


def cpu() -> Iterator[Figure]:
    yield from nbody("-cpu", 5003)
    yield from pi("-cpu", 300_000_001)
    yield from stereo("-cpu")

"""Runs the inline Monte Carlo Pi samples and plots their error against the number of points.

usage: plot_pi_errors.py BUILD/bin OUTPUT.png. Needs matplotlib. The samples count the same on every
device, so the picture is the same with or without a GPU.
"""

import argparse
import json
import math
import statistics
import subprocess
from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import-not-found]

SIZES = [2**power for power in range(8, 33, 2)]
RUNS = 32


def reported(program: Path, key: str, *flags: str) -> float:
    command = [str(program), "-device=auto", "-json", *flags]
    return float(json.loads(subprocess.run(command, capture_output=True, check=True).stdout)[key])


def error_over_seeds(program: Path, sims: int) -> float:
    # Each size has seeds of its own, or a run would hold the shorter ones' points and their luck.
    seeds = range(sims, sims + RUNS)
    errors = [reported(program, "absolute_error", f"-sims={sims}", f"-seed={s}") for s in seeds]
    return math.sqrt(statistics.fmean(error**2 for error in errors))


def error_of_one_replicate(program: Path, sims: int) -> float:
    flags = f"-sims={sims * RUNS}", f"-replicates={RUNS}", f"-seed={sims}"
    return reported(program, "standard_error", *flags) * math.sqrt(RUNS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    inline_p = options.programs / "MC_EstimatePiInlineP"
    inline_q = options.programs / "MC_EstimatePiInlineQ"
    pseudorandom = [error_over_seeds(inline_p, sims) for sims in SIZES]
    shifted = [error_of_one_replicate(inline_q, sims) for sims in SIZES]
    plain = [reported(inline_q, "absolute_error", f"-sims={sims}") for sims in SIZES]

    figure = Figure(figsize=(7.5, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.loglog(SIZES, pseudorandom, "o", color="C0", label=f"InlineP: RMS over {RUNS} seeds")
    theory = [math.sqrt(math.pi * (4 - math.pi) / sims) for sims in SIZES]
    axes.loglog(SIZES, theory, color="C0", linewidth=0.8, label=r"$1.64\,N^{-1/2}$, from theory")
    axes.loglog(SIZES, shifted, "s", color="C1", label=f"InlineQ: spread of {RUNS} replicates")
    scale = statistics.geometric_mean(e * n**0.75 for e, n in zip(shifted, SIZES, strict=True))
    fit = [scale * sims**-0.75 for sims in SIZES]
    label = rf"${scale:.2f}\,N^{{-3/4}}$, height fitted"
    axes.loglog(SIZES, fit, color="C1", linewidth=0.8, label=label)
    axes.loglog(SIZES, plain, "x", color="0.3", label="InlineQ: the plain sequence")
    axes.set(xlabel="points, N", ylabel="error of the estimate of π")
    axes.grid(alpha=0.25)
    axes.legend(loc="lower left")
    figure.savefig(options.output, dpi=110)


if __name__ == "__main__":
    main()

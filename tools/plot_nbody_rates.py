"""Plots miniNbody's rungs against the number of bodies. Needs matplotlib.

usage: miniNbody -shmoo -variant=all -json | plot_nbody_rates.py OUTPUT.png
"""

import json
import sys
from itertools import groupby

from matplotlib.figure import Figure  # type: ignore[import-not-found]


def main() -> None:
    report = json.load(sys.stdin)
    figure = Figure(figsize=(7.5, 4.6), layout="constrained")
    axes = figure.subplots()
    for variant, group in groupby(report["results"], lambda row: row["variant"]):
        rows = list(group)
        rates = [row["billion_interactions_per_second"] for row in rows]
        style = "o-" if rows[0]["copies_timed"] else "s--"
        axes.semilogx([row["bodies"] for row in rows], rates, style, label=variant, markersize=4)
    axes.set(xlabel="bodies, N", ylabel="billions of interactions a second")
    axes.set_title(report["device"]["name"])
    axes.grid(alpha=0.25)
    axes.legend(title="dashed: no copies", reverse=True)
    figure.savefig(sys.argv[1], dpi=110)


if __name__ == "__main__":
    main()

"""Draws doc/images/speed-ups.png from the table in doc/performance.md. Needs matplotlib."""

import re
from pathlib import Path

from matplotlib.figure import Figure  # type: ignore[import-not-found]

DOC = Path(__file__).resolve().parents[1] / "doc"
# A row's case, and its label.
CASES = {
    "fp32, 4,096": "nbody, 4,096 bodies",
    "fp32, 135,168": "nbody, 135,168 bodies",
    "fp64, 135,168": "nbody, 135,168 bodies, fp64",
    "the bundled galaxy": "nbody, a galaxy of 20,000",
    "pairs, 524,288": "miniNbody, 524,288 bodies",
    "InlineP, 1e7 points, set-up included": "Pi InlineP, 1e7 points",
    "InlineP, keyed": "Pi InlineP, steady rate",
    "SAD 640x533, 17": "block matching, 640x533",
    "SAD 1920x1080, 128": "block matching, 1920x1080",
    "SGM 1920x1080, 128": "semi-global matching, 1920x1080",
}


def numbers(cell: str) -> list[float]:
    return [float(text.replace(",", "")) for text in re.findall(r"\d[\d,]*\.?\d*", cell)]


def speed_up(page: str, case: str) -> float:
    row = next(line for line in page.splitlines() if line.startswith(f"| {case} |"))
    median, _, _, peers = row.split("|")[2:6]
    ours = numbers(median)[0]
    return min(numbers(peers)) / ours if " ms" in median else ours / max(numbers(peers))


def main() -> None:
    page = (DOC / "performance.md").read_text()
    figure = Figure(figsize=(7.5, 3.8), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(list(CASES.values()), [speed_up(page, case) for case in CASES])
    axes.bar_label(bars, fmt="%.1fx", padding=3)
    axes.axvline(1, color="0.3", linewidth=0.8)
    axes.invert_yaxis()
    axes.margins(x=0.12)
    axes.set(xlabel="speed on a GPU, over the best peer's")
    figure.savefig(DOC / "images/speed-ups.png", dpi=110)


if __name__ == "__main__":
    main()

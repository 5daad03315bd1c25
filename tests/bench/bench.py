"""Times the built samples and rewrites their rows of the table in doc/performance.md.

Each cases_<name>.py beside this file has a TITLE, and gpu(), cpu() or both, which yield figures.
"""

import argparse
import contextlib
import importlib
import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "support"))

from figures import Figure  # noqa: E402
from programs import ROOT, gpu_name, is_emulated  # noqa: E402


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(figure: Figure) -> str:
    spread = f"{number(min(figure.values))} to {number(max(figure.values))}"
    target = ""
    if figure.at_least is not None:
        target = f"≥ {number(figure.at_least)}"
    if figure.at_most is not None:
        target = f"≤ {number(figure.at_most)}"
    cells = [
        figure.case,
        f"**{number(figure.median)}** {figure.unit}",
        spread if len(figure.values) > 1 else "",
        target + (" (missed)" if figure.missed else ""),
        figure.peer,
        f"`{figure.command}`",
    ]
    return "| " + " | ".join(cells) + " |"


def processor() -> str:
    """With its vector unit, as virtual machines give very different processors one name."""
    info = Path("/proc/cpuinfo").read_text()
    found = re.search(r"model name\s*: (.*)", info)
    name = found[1] if found else os.uname().machine
    vectors = " with AVX-512" if "avx512f" in info else " with AVX2" if "avx2" in info else ""
    return f"{name}{vectors}, {len(os.sched_getaffinity(0))} threads"


def measure(cases: Callable[[], Iterator[Figure]]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for line in map(row, cases()):
            print(line, flush=True)
            yield line


def replace_group(page: Path, command: str, lines: list[str]) -> None:
    """A group is a heading row, which names its command, and the rows under it."""
    group = rf"^\| \*\*.*`{re.escape(command)}` \|\n(\| [^*].*\n)*"
    rows = "".join(f"{line}\n" for line in lines)
    text, found = re.subn(group, lambda _: rows, page.read_text(), flags=re.M)
    page.write_text(text if found else text + rows)


def main() -> None:
    known = sorted(path.stem.removeprefix("cases_") for path in HERE.glob("cases_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; default: all")
    parser.add_argument("--device", choices=["gpu", "cpu"], help="default: both")
    parser.add_argument("--page", type=Path, default=ROOT / "doc" / "performance.md")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no cases for {', '.join(unknown)}; there are {', '.join(known)}")
    if is_emulated():
        parser.error("the emulator does not model speed, so its build cannot be benchmarked")
    if options.device == "gpu" and not gpu_name():
        parser.error("there is no GPU")

    devices = [options.device] if options.device else ["gpu", "cpu"] if gpu_name() else ["cpu"]
    for name in options.names or known:
        module = importlib.import_module(f"cases_{name}")
        for device in filter(vars(module).__contains__, devices):
            command = f"./run bench {name} --device {device}"
            hardware = gpu_name() if device == "gpu" else processor()
            heading = f"| **{module.TITLE}: {hardware}** | | | | | `{command}` |"
            print(heading)
            replace_group(options.page, command, [heading, *measure(getattr(module, device))])


if __name__ == "__main__":
    main()

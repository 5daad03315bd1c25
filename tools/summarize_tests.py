"""Counts the test cases in a directory of GoogleTest and pytest XML reports, and lists each skip.

CTest counts a pytest file as one test, so its own totals say less.
"""

import argparse
import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree


@dataclass(frozen=True)
class Case:
    name: str
    outcome: str  # "passed", "failed" or "skipped".
    skip_reason: str
    uses_gpu: bool


def parse_case(element: ElementTree.Element) -> Case:
    name = f"{element.get('classname')}.{element.get('name')}"
    uses_gpu = element.find("properties/property[@name='device'][@value='gpu']") is not None
    if element.find("failure") is not None or element.find("error") is not None:
        return Case(name, "failed", "", uses_gpu)
    skipped = element.find("skipped")
    if skipped is None:
        return Case(name, "passed", "", uses_gpu)
    # GoogleTest puts the source location on a line before the reason.
    return Case(name, "skipped", skipped.get("message", "").strip().split("\n")[-1], uses_gpu)


def read_cases(reports: Iterable[Path]) -> list[Case]:
    trees = [ElementTree.parse(report) for report in sorted(reports)]
    return [parse_case(element) for tree in trees for element in tree.iter("testcase")]


def format_counts(cases: Iterable[Case]) -> str:
    counts = Counter(case.outcome for case in cases)
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in ("passed", "failed", "skipped"))


def format_summary(cases: list[Case]) -> str:
    names_by_heading = defaultdict(list)
    for case in cases:
        if case.outcome != "passed":
            heading = f"Skipped, {case.skip_reason}" if case.outcome == "skipped" else "Failed"
            names_by_heading[heading].append(case.name)
    lines = []
    for heading, names in sorted(names_by_heading.items()):
        lines += [f"{heading} ({len(names)}):", *(f"  {name}" for name in names)]
    lines.append(f"GPU cases: {format_counts(case for case in cases if case.uses_gpu)}")
    return "\n".join([*lines, f"Total: {format_counts(cases)}"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path)
    parser.add_argument(
        "--allowed-skips",
        default=os.environ.get("RUNGS_ALLOWED_SKIPS", ""),
        help="fail unless this regular expression matches each skip's reason "
        "(default: $RUNGS_ALLOWED_SKIPS, else any reason)",
    )
    options = parser.parse_args()
    cases = read_cases(options.directory.rglob("*.xml"))
    print(format_summary(cases))
    reasons = {case.skip_reason for case in cases if case.outcome == "skipped"}
    unexpected = sorted(text for text in reasons if not re.search(options.allowed_skips, text))
    for reason in unexpected:
        print(f"error: a test was skipped for a reason that is not allowed: {reason}")
    return int(bool(unexpected) or any(case.outcome == "failed" for case in cases))


if __name__ == "__main__":
    sys.exit(main())

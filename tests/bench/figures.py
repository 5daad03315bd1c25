"""What a benchmark case yields, and how it measures."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from programs import program, result


@dataclass(frozen=True)
class Figure:
    """One row of a table in doc/performance.md."""

    case: str
    command: str
    unit: str
    values: Sequence[float]
    peer: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and not self.median >= self.at_least
        too_high = self.at_most is not None and not self.median <= self.at_most
        return too_low or too_high


def reported(command: str, key: str, runs: int = 3) -> list[float]:
    """A JSON key of a sample, from each of several runs."""
    return [float(result(*command.split())[key]) for _ in range(runs)]


def whole_process(command: str, runs: int = 3) -> list[float]:
    """Seconds from start to exit, for each of several runs."""
    name, *words = command.split()
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run([program(name), *words], check=True, stdout=subprocess.DEVNULL)
        seconds.append(time.perf_counter() - start)
    return seconds


def ratios(top: Callable[[], float], bottom: Callable[[], float], runs: int = 5) -> list[float]:
    """Measures the two in turn, so that both meet the same load on the machine."""
    return [top() / bottom() for _ in range(runs)]

"""The Monte Carlo Pi samples. The peer on the GPU is NVIDIA's sample of the same name."""

import math
from collections.abc import Iterator
from functools import partial

from figures import Figure, ratios, reported, whole_process
from programs import program, result, run

TITLE = "Monte Carlo Pi"
# Milliseconds for NVIDIA's sample, and our target, at 1e5 and 1e7 points.
ONE_ESTIMATE = {
    "InlineP": ((0.394, 0.04), (0.843, 0.06)),
    "InlineQ": ((0.457, 0.04), (0.824, 0.06)),
    "P": ((0.268, 0.268), (0.538, 0.538)),
    "Q": ((0.463, 0.463), (0.614, 0.614)),
}


def rate(case: str, command: str, runs: int, target: float | None = None, peer: str = "") -> Figure:
    billions = [value / 1e9 for value in reported(command, "sims_per_second", runs)]
    return Figure(case, command, "billion/s", billions, peer, at_least=target)


def gpu() -> Iterator[Figure]:
    for kind, sizes in ONE_ESTIMATE.items():
        for sims, (peer, target) in zip(("1e5", "1e7"), sizes, strict=True):
            command = f"MC_EstimatePi{kind} -sims={sims}"
            times = reported(command, "time_ms")
            case = f"{kind}, {sims} points, set-up included"
            yield Figure(case, command, "ms", times, f"NVIDIA {peer}", at_most=target)

    inline_p = "MC_EstimatePiInlineP -sims=1e11"
    yield rate("InlineP, keyed", inline_p, 3, 1600, "NVIDIA's method, less seeding, 1,185")
    yield rate("InlineP, keyed, double", f"{inline_p} -precision=double", 1)
    yield rate("InlineP, textbook", f"{inline_p} -kernel=textbook", 1)
    yield rate("InlineQ", "MC_EstimatePiInlineQ -sims=1e11", 3, 2700)
    yield rate("P", "MC_EstimatePiP -sims=1e10", 1)
    yield rate("Q", "MC_EstimatePiQ -sims=4e9", 1)

    command = "MC_EstimatePiInlineP -sims=1e13"
    answer = result(*command.split())
    distance = abs(answer["estimate"] - math.pi) / answer["standard_error"]
    yield Figure("InlineP, 1e13 points", command, "s", [answer["time_ms"] / 1e3])
    yield Figure("its distance from pi", command, "standard errors", [distance], at_most=4)
    command = "MC_EstimatePiInlineP"
    yield Figure("InlineP, whole process", command, "s", whole_process(command))


def our_rate(command: str) -> float:
    return reported(command, "sims_per_second", runs=1)[0]


def host_loop_rate(generator: str) -> float:
    return float(run("curand_host_loop", generator, check=True).stdout)


def cpu() -> Iterator[Figure]:
    for kind, generator in (("InlineP", "xorwow"), ("InlineQ", "sobol")):
        command = f"MC_EstimatePi{kind} -cpu -sims=4e9"
        if program("curand_host_loop").exists():
            times = ratios(partial(our_rate, command), partial(host_loop_rate, generator))
            peer = f"`curand_host_loop {generator}`, same threads"
            yield Figure(f"{kind} against cuRAND's host generator", command, "x", times, peer, 10)

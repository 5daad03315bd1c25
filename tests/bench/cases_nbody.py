"""nbody. The peer on the GPU is NVIDIA's sample, built with -ftz=true."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from itertools import product

from figures import Figure, ratios, reported, whole_process
from programs import MPIRUN, ROOT, program, result

TITLE = "nbody"
RATE = "billion_interactions_per_second"
# Bodies, NVIDIA's rate, and our targets with equal and with mixed masses.
SINGLE = [
    (1024, 40, 120, 120),
    (4096, 171, 1100, 1000),
    (16384, 696, 2900, 2500),
    (65536, 1702, 3410, 2850),
    (135168, 1807, 3620, 3000),
    (1048576, 1827, 3660, 3050),
]
DOUBLE = [(4096, 46, 700, 650), (16384, 184, 1200, 1100), (135168, 649, 1450, 1350)]


def rate(case: str, flags: str, target: float | None = None, peer: float | None = None) -> Figure:
    command = f"nbody -benchmark {flags}".strip()
    named_peer = f"NVIDIA {peer:,}" if peer else ""
    return Figure(case, command, "billion/s", reported(command, RATE, 1), named_peer, target)


def rate_of(command: str) -> float:
    return reported(command, RATE, runs=1)[0]


def sized(bodies: int) -> str:
    return f"-numbodies={bodies}" + (" -i=2" if bodies > 500_000 else "")


def gpu() -> Iterator[Figure]:
    for precision, flag, rows in (("fp32", "", SINGLE), ("fp64", " -fp64", DOUBLE)):
        for bodies, peer, equal, mixed in rows:
            case, flags = f"{precision}, {bodies:,}", sized(bodies) + flag
            yield rate(case, flags, equal, peer)
            yield rate(f"{case}, mixed masses", f"{flags} -model=galaxy", mixed, peer)
    for bodies in (5000, 100003, 700001):
        yield rate(f"fp32, {bodies:,}", sized(bodies))
    yield rate("the bundled galaxy", "-tipsy=galaxy_20K.bin", 2200, 861)
    yield rate("zero-copy", "-hostmem", 3400, 1330)
    yield rate("no softening", "-softening=0")
    yield rate("the textbook's tiles", "-kernel=tiled", peer=1807)

    million = f"nbody -benchmark {sized(1048576)}"
    alone = rate_of(million)
    for flags in ("0,0", "0,0,0 -hostmem", "0,0,0,0,0,0,0,0", "0,0,0,0,0,0,0,0 -hostmem"):
        command = f"{million} -devices={flags}"
        case = f"one card in {flags.count('0')} parts" + (", zero-copy" * ("hostmem" in flags))
        yield Figure(case, command, "% of one", [100 * rate_of(command) / alone], at_least=90)

    command = "nbody -steps=400 -dt=0.001 -snapshot-every=100 -output=run.tipsy -log=run.csv"
    share = 100 * rate_of(command) / rate_of("nbody -benchmark")
    yield Figure("saving every 100 steps", command, "% of the benchmark", [share], at_least=95)
    yield Figure("whole process", "nbody -benchmark", "s", whole_process("nbody -benchmark"))


def plain_loops() -> Iterator[str]:
    """Builds the peer with each compiler that can, as they vectorise it very differently."""
    flags = "-std=c++23 -O3 -ffast-math -march=native -fopenmp".split()
    flags += ["-mprefer-vector-width=512"] * (os.uname().machine == "x86_64")
    flags += [f"-I{ROOT}/Common", f"{ROOT}/tests/bench/plain_nbody_loop.cpp"]
    for compiler in filter(shutil.which, ("g++", "clang++", "clang++-22")):
        if subprocess.run([compiler, *flags, "-o", compiler], capture_output=True).returncode == 0:
            yield compiler


def plain_loop_rate(compiler: str, bodies: int, steps: int) -> float:
    return float(subprocess.check_output([f"./{compiler}", str(bodies), str(steps)]))


def mpi_rate(ranks: int, flags: str) -> float:
    command = [*MPIRUN, "-n", str(ranks), str(program("nbody-mpi")), "-json", *flags.split()]
    return float(json.loads(subprocess.check_output(command))[RATE])


def cpu() -> Iterator[Figure]:
    for compiler, (bodies, steps) in product(plain_loops(), ((4096, 200), (65536, 3))):
        command = f"nbody -benchmark -cpu -numbodies={bodies} -i={steps}"
        times = ratios(partial(rate_of, command), partial(plain_loop_rate, compiler, bodies, steps))
        peer = f"`{compiler} -ffast-math -march=native -fopenmp`"
        yield Figure(f"{bodies:,} bodies against a plain loop", command, "x", times, peer, 2)

    if program("nbody-mpi").exists():
        flags = "-benchmark -cpu -numbodies=65536 -i=3"
        times = ratios(partial(mpi_rate, 2, flags), partial(mpi_rate, 1, flags), runs=3)
        command = f"mpirun -n 2 nbody-mpi {flags}"
        yield Figure("two one-thread ranks against one", command, "x", times, at_least=1.8)

    result("nbody", "-cpu", "-numbodies=1e7", "-steps=0", "-output=large.tipsy")
    command = "nbody -cpu -input=large.tipsy -steps=0 -output=copy.tipsy"
    seconds = [ms / 1e3 for ms in reported(command, "load_ms")]
    yield Figure("loading ten million bodies", command, "s", seconds, at_most=2)

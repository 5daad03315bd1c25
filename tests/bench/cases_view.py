"""nbody's pictures. Drawing is timed from the end of a step until OpenGL has finished."""

from collections.abc import Iterator

from figures import Figure, reported, whole_process
from programs import result

TITLE = "nbody's pictures"
FILM = "-size=1920x1080 -frames=film -overwrite"


def drawing(case: str, flags: str, target: float | None = None) -> Figure:
    command = f"nbody {flags} -steps=20 {FILM}"
    return Figure(case, command, "ms", reported(command, "draw_ms"), at_most=target)


def gpu() -> Iterator[Figure]:
    yield drawing("drawing 135,168 bodies at 1920x1080", "-numbodies=135168", 2)
    yield drawing("the same, a galaxy", "-numbodies=135168 -preset=galaxy", 2)
    yield drawing("the same, through the host", "-numbodies=135168 -preset=galaxy -hostcopy")
    command = f"nbody -numbodies=135168 -preset=collision -steps=300 {FILM}"
    yield Figure("a film of 300 steps, whole process", command, "s", whole_process(command, 1))


def drawing_over_step(command: str) -> float:
    answer = result(*command.split())
    return float(answer["draw_ms"] / (answer["frame_ms"] - answer["draw_ms"]))


def cpu() -> Iterator[Figure]:
    command = "nbody -cpu -numbodies=20000 -preset=galaxy -steps=20 -frames=film -overwrite"
    times = [drawing_over_step(command) for _ in range(3)]
    yield Figure("drawing 20,000 bodies at 1280x720", command, "x", times, "a step of the same run")

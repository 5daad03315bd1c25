"""Checks of a build tree or an installed one."""

import os
import shutil
from pathlib import Path

from manual import run_script


def run_each_executable(tree: Path, device: str, mini_nbody_flags: str = "") -> None:
    """As NVIDIA's run_tests.py does: from its own directory, with no arguments but nbody's."""
    files = [path for path in (tree / "Samples").rglob("*") if path.is_file()]
    programs = [path for path in files if os.access(path, os.X_OK)]
    assert {"nbody", "miniNbody", "stereoDisparity"} < {path.name for path in programs}
    flags = {"nbody": "-benchmark -compare -cpu", "miniNbody": mini_nbody_flags}
    for path in programs:
        assert path.parent.name == path.name
        command = f"cd '{path.parent}' && ./{path.name} {flags.get(path.name, '')}"
        run_script(command, RUNGS_DEVICE=device)


def move_and_check(tree: Path) -> Path:
    """Moves an installed tree to a name with a space, and runs each kind of entry point in it."""
    tree = Path(shutil.move(tree, Path.cwd() / f"moved {tree.name}"))
    run_each_executable(tree, "cpu", mini_nbody_flags="1000")
    assert (tree / "doc/performance.md").is_file() and list(tree.glob("Samples/*/*/*.xml"))
    commands = "shmoo-cuda-nbody-soa.sh 1024; nbody -steps=0 -input=galaxy_20K.bin"
    if (tree / "libexec/nbody-view").exists():
        commands += "; nbody -numbodies=100 -screenshot=picture.png -size=64x64"
    run_script(commands, PATH=f"{tree}/bin:{os.environ['PATH']}", RUNGS_DEVICE="auto")
    return tree

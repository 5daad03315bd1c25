"""This build installs, and another project builds on the installed libraries."""

from pathlib import Path

import pytest
from installed_tree import move_and_check
from manual import run_script
from programs import BUILD

pytestmark = pytest.mark.native


def test_this_build_installs_and_another_project_builds_on_it():
    if "-fsanitize" in (BUILD / "CMakeCache.txt").read_text():
        pytest.skip("an outside project would need the sanitizers too")
    run_script(f"cmake --install '{BUILD}' --prefix prefix")
    tree = move_and_check(Path("prefix"))
    assert (tree / "libexec/nbody-view").exists() == (BUILD / "libexec/nbody-view").exists()
    run_script(f"cmake -S '{tree}/examples' -B out -DCMAKE_PREFIX_PATH='{tree}'; cmake --build out")
    assert "energy error" in run_script("out/cluster")
    assert "disparity in the middle: 1" in run_script("out/shift")

"""Builds from a clean tree, as a new user does. They take minutes, so only `--all` runs them."""

import os
import re
import shutil
from pathlib import Path

import pytest
from installed_tree import move_and_check
from manual import read_code_blocks, run_script
from programs import MANIFESTS, ROOT, program

pytestmark = pytest.mark.native
SAMPLES = [manifest.parent for manifest in MANIFESTS]


@pytest.fixture(autouse=True)
def clone(monkeypatch):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    run_script(f"git clone -q 'file://{ROOT}' clone")
    monkeypatch.setenv("CCACHE_BASEDIR", str(Path("clone").resolve()))
    monkeypatch.setenv("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_each_sample_builds_alone(sample, monkeypatch):
    if not program(sample.name).exists():
        pytest.skip(f"{sample.name} is not built")
    if sample.name == "MC_EstimatePiInlineQ":  # One kernel, so several architectures are cheap.
        monkeypatch.delenv("CUDAARCHS", raising=False)
    flags = {"nbody": "-compare", "miniNbody": "100"}.get(sample.name, "")
    script = f"""
        cd clone
        cmake -S {sample.relative_to(ROOT)} -B build -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
        cmake --build build --target {sample.name}
        build/bin/{sample.name} -cpu -json {flags}"""
    assert '"passed": true' in run_script(script)


def read_project_commands():
    """The manual's `bash` blocks, less the lines that need more than a test has."""
    pages = ["README.md", "doc/install.md", "doc/library.md", "doc/contributing.md"]
    blocks = [block for page in pages for block in read_code_blocks(ROOT / page, "bash")]
    # .ci/run runs `./run test` and `./run lint`, and test_bundle.py makes a bundle.
    excluded = r"# .*needs |\./run (test|lint|bundle)"
    return [line for line in "".join(blocks).splitlines() if not re.search(excluded, line)]


def test_a_clone_follows_the_manual_and_its_packages_outlive_it():
    # Without CUDA, which tries that build too, and in one directory, to compile each file once.
    presets = Path("clone/CMakePresets.json")
    presets.write_text(presets.read_text().replace("build-package", "build"))
    Path("clone/build-package").symlink_to("build")
    for directory in ("clone/build", "clone/build-one"):
        Path(directory).mkdir()
        Path(directory, "CMakeCache.txt").write_text("RUNGS_CUDA:BOOL=OFF\n")
    home = Path.cwd() / "home"
    home.mkdir()
    output = run_script(
        "\n".join(["cd clone", *read_project_commands()]),
        HOME=str(home),
        RUNGS_PRESET="",
    )
    assert "billion interactions per second" in output and "Device tested: CPU" in output

    run_script("dpkg-deb -x clone/build/rungs-*.deb deb && tar xf clone/build/rungs-*.tar.gz")
    depends = run_script("dpkg-deb -f clone/build/rungs-*.deb Depends")
    assert "libhwy" in depends and "omp" in depends
    needed = run_script("readelf -d deb/opt/rungs/bin/nbody")
    assert "libhwy" in needed and "libstdc++" not in needed  # Few GPU nodes have GCC 16's.
    shutil.rmtree("clone")
    for tree in (home / "rungs", Path("deb/opt/rungs"), next(Path().glob("rungs-*/"))):
        moved = move_and_check(tree)
        assert (moved / "libexec/nbody-view").exists()
    assert "Device tested: CPU" in run_script(f"'{moved}/bin/rungs-qa' -cpu")

"""What ./run installs and builds for each command. Stubs record its calls to other tools."""

import shutil
import subprocess
from pathlib import Path

import pytest
from programs import MANIFESTS, ROOT

pytestmark = pytest.mark.native
# pip's stub creates what the wheels would, so that the later calls show which copy is in use.
PIP_STUB = """
tools=$PWD/build/tools
case $* in
  *cmake.txt) install -D stubs/wheel $tools/cmake/cmake/data/bin/cmake ;;
  *cuda.txt) mkdir -p $tools/cuda/nvidia/cu13/lib ;;
esac"""


def write_stub(path, body=""):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f'#!/bin/sh\necho "{Path(path).name} $*" >>calls\n{body}\n')
    Path(path).chmod(0o755)


def record_calls(arguments, cmake_version="4.4.0", has_gpu=False, has_toolkit=False):
    shutil.copy(ROOT / "run", "run")
    shutil.copytree(ROOT / "tools", "tools", dirs_exist_ok=True)
    for manifest in MANIFESTS:
        write_stub(manifest.relative_to(ROOT))
        for build in ("build", "build-emulate"):
            Path(build, "bin").mkdir(parents=True, exist_ok=True)
            link = Path(build, "bin", manifest.parent.name)
            link.unlink(missing_ok=True)
            link.symlink_to("/bin/true")
    for name in ("apt-get", "dpkg-query", "wheel", *["nvcc"] * has_toolkit):
        write_stub(f"stubs/{name}")
    write_stub("stubs/sudo", 'exec "$@"')
    write_stub("stubs/cmake", f"echo cmake version {cmake_version}")
    write_stub("stubs/nvidia-smi", f"exit {0 if has_gpu else 1}")
    write_stub("stubs/python3", PIP_STUB)
    Path("calls").write_text("")
    environment = {"PATH": f"{Path.cwd()}/stubs:/usr/bin:/bin", "CUDA_PATH": "none"}
    environment["CUDACXX"] = "stubs/nvcc"
    subprocess.run(["./run", *arguments.split()], env=environment, check=True)
    lines = Path("calls").read_text().splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith("dpkg-query"))


@pytest.mark.parametrize(
    ("arguments", "targets", "optional_packages"),
    [
        ("", "nbody", []),
        ("nbody --Steps 3", "nbody", []),
        ("nbody -cpu", "nbody nbody-view", ["libglew-dev"]),
        ("nbody -steps=3 -screenshot=a.png", "nbody nbody-view", ["libglew-dev"]),
        ("stereoDisparity", "stereoDisparity", ["libjpeg-dev"]),
        ("emulate miniNbody 10", "miniNbody", ["libboost-context-dev"]),
        ("build", "all", ["libglew-dev", "libjpeg-dev", "libopenmpi-dev"]),
    ],
)
def test_only_what_the_command_needs(arguments, targets, optional_packages):
    calls = record_calls(arguments, has_toolkit=True)
    assert f"--target {targets}\n" in calls and "libhwy-dev" in calls and "pip" not in calls
    candidates = ["libboost-context-dev", "libglew-dev", "libjpeg-dev", "libopenmpi-dev", "xvfb"]
    assert [package for package in candidates if package in calls] == optional_packages


def test_only_a_sample_in_a_new_build_directory_selects_ptx():
    assert "-DRUNGS_PTX_ONLY=ON" in record_calls("")
    assert "-DRUNGS_PTX_ONLY=OFF" in record_calls("build")
    Path("build/CMakeCache.txt").touch()
    assert "RUNGS_PTX_ONLY" not in record_calls("")


@pytest.mark.parametrize(("version", "is_too_old"), [("3.28.3", True), ("4.10.0", False)])
def test_an_old_cmake_is_replaced_by_its_wheel(version, is_too_old):
    calls = record_calls("", cmake_version=version)
    assert ("cmake.txt" in calls) == ("wheel --build" in calls) == is_too_old
    assert "cmake.txt" not in record_calls("", cmake_version=version)


@pytest.mark.parametrize(
    ("arguments", "has_gpu", "has_toolkit", "installs"),
    [
        ("", True, False, True),
        ("", True, True, False),
        ("", False, False, False),
        ("emulate nbody -compare", False, False, True),
    ],
)
def test_the_cuda_wheels_replace_a_missing_toolkit(arguments, has_gpu, has_toolkit, installs):
    calls = record_calls(arguments, has_gpu=has_gpu, has_toolkit=has_toolkit)
    assert ("cuda.txt" in calls) == installs

"""Packs a build's programs and tests, with their shared libraries, for a GPU machine."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MAX_ARCHIVE_BYTES = 30_000_000
# The GPU machine supplies these: glibc must match its loader, MPI must match its mpirun, and cuRAND
# is four times the size limit. The dependencies of these are omitted too.
SYSTEM_LIBRARIES = r"(ld-linux.*|lib(c|m|dl|rt|pthread|util|mvec|resolv|mpi|mpi_cxx|curand))\.so"
# These tests' programs are for the CPU alone.
OMITTED_PROGRAMS = {"opencv_stereo", "curand_host_loop", "cluster", "shift"}


def run_tool(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def is_elf_file(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def list_build_files(build: Path) -> list[Path]:
    files = [*build.glob("bin/*"), *build.glob("libexec/**/*"), *build.glob("tests/bin/*")]
    files += build.glob("Samples/*/*/data/*")
    files += [directory / directory.name for directory in build.glob("Samples/*/*/")]
    return [path for path in files if path.is_file() and path.name not in OMITTED_PROGRAMS]


def find_libraries(program: Path) -> dict[str, Path]:
    """Maps the name of each direct or indirect dependency to its file."""
    paths = dict(re.findall(r"(\S+) => (/.*) \(0x", run_tool("ldd", program)))
    libraries: dict[str, Path] = {}
    pending = [program]
    while pending:
        for name in run_tool("patchelf", "--print-needed", pending.pop()).split():
            if name not in libraries and not re.match(SYSTEM_LIBRARIES, name):
                libraries[name] = Path(paths[name])
                pending.append(libraries[name])
    return libraries


def copy_file(source: Path, destination: Path, follow_symlinks: bool = False) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, destination, follow_symlinks=follow_symlinks)


def stage_bundle(build: Path, bundle: Path) -> None:
    """The layout is that of a checkout with a build directory, which the tests expect."""
    for name in run_tool("git", "-C", ROOT, "ls-files", "-z").split("\0")[:-1]:
        if (ROOT / name).exists():
            copy_file(ROOT / name, bundle / name)
    (bundle / "COMMIT").write_text(run_tool("git", "-C", ROOT, "describe", "--always", "--dirty"))
    (bundle / "check-gpu").symlink_to("tools/check_gpu.py")

    libraries: dict[str, Path] = {}
    for source in list_build_files(build):
        copy = bundle / "build" / source.relative_to(build)
        copy_file(source, copy)
        if is_elf_file(source):
            libraries |= find_libraries(source)
            search_path = f"$ORIGIN/{os.path.relpath(bundle / 'lib', copy.parent)}"
            run_tool("strip", copy)
            # Unlike DT_RUNPATH, DT_RPATH also applies to the libraries' own dependencies.
            run_tool("patchelf", "--force-rpath", "--set-rpath", search_path, copy)
    for name, source in libraries.items():
        copy_file(source, bundle / "lib" / name, follow_symlinks=True)
        run_tool("strip", bundle / "lib" / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build directory with the tests")
    parser.add_argument("archive", type=Path, help="the .tar.xz file to write")
    options = parser.parse_args()
    cache = (options.build / "CMakeCache.txt").read_text()
    if re.search(r"^RUNGS_EMULATE:\w+=ON", cache, re.M):
        sys.exit("an emulator build cannot be bundled: it would pass with no GPU")
    if not re.search(r"^CMAKE_CUDA_COMPILER:\w+=/", cache, re.M):
        sys.exit(f"{options.build} was built without CUDA, so it cannot test a GPU")

    with tempfile.TemporaryDirectory(dir=options.archive.parent) as staging:
        stage_bundle(options.build.resolve(), Path(staging, "rungs-bundle"))
        archive = Path(staging, "archive")
        # The programs repeat the same kernels and runtime, which a large dictionary finds.
        compressor = "--use-compress-program=xz --lzma2=preset=1,dict=128MiB"
        run_tool("tar", "-C", staging, compressor, "--sort=name", "-cf", archive, "rungs-bundle")
        size = archive.stat().st_size
        if size > MAX_ARCHIVE_BYTES:
            sys.exit(f"the archive has {size} bytes, and the limit is {MAX_ARCHIVE_BYTES}")
        archive.replace(options.archive)
    print(f"{options.archive}: {size / 1e6:.1f} MB. Unpack it and run rungs-bundle/check-gpu.")


if __name__ == "__main__":
    main()

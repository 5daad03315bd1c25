"""-screenshot and -frames, which draw through EGL with no display."""

import itertools
import json
import os
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from programs import BUILD, is_emulated, program, refusal, result, run, select_size

PRESETS = ["shell", "galaxy", "collision", "ring", "clusters", "random", "expand"]
SMALL = ("-cpu", "-numbodies=500", "-size=96x64")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)


def load(path):
    return np.asarray(Image.open(path)).astype(int)


def shot(*flags):
    result("nbody", "-size=320x200", *flags, "-screenshot=shot.png")
    return load("shot.png")


def lit_share(picture):
    return (picture.max(axis=2) > 30).mean()


def write_bodies(positions, name="bodies.txt"):
    Path(name).write_text("".join(f"1 {x} {y} {z} 0 0 0\n" for x, y, z in positions))
    return f"-input={name}"


def test_every_preset_has_a_picture_of_its_own(on_device):
    steps = f"-steps={select_size(20, 4)}"
    pictures = [shot(on_device, f"-preset={p}", "-numbodies=2000", steps) for p in PRESETS]
    for picture in pictures:
        assert picture.shape == (200, 320, 3)
        assert 0.03 < lit_share(picture) < 0.7
    for one, other in itertools.combinations(pictures, 2):
        assert np.abs(one - other).mean() > 2


def test_bodies_appear_where_they_are(on_device):
    """An L of three bodies, seen from above, shows a mirror image or a swapped axis."""
    bodies = write_bodies([(0, 0, 0), (6, 0, 0), (0, 3, 0)])
    light = shot(on_device, bodies, "-tilt=0", "-draw=points").max(axis=2)
    pixels_per_unit = 100 * (2.8 / 3) / (1.3 * 17**0.5)
    expected = np.array([(-2, 1), (4, 1), (-2, -2)]) * pixels_per_unit + (159.5, 99.5)
    distances = np.linalg.norm(np.argwhere(light)[:, None, ::-1] - expected, axis=2)
    assert distances.min(axis=0).max() < 1 and distances.min(axis=1).max() < 2


@pytest.mark.parametrize(("unit", "offset"), [(1e-9, 0), (3e16, 0), (1, 1000)])
def test_a_file_is_framed_alike_in_any_units_and_place(unit, offset):
    cloud = np.random.default_rng(6).normal(size=(300, 3))
    cloud[0] = 200  # A straggler must not shrink the rest to a dot.
    plain = shot("-cpu", write_bodies(cloud))
    assert lit_share(plain) > 0.1
    assert np.abs(shot("-cpu", write_bodies(cloud * unit + offset)) - plain).mean() < 0.5


def test_real_files_fill_the_picture(reference):
    for name in ("galaxy_20K.bin", "changa_king_soft.bin", "nbabel_input1k"):
        picture = shot("-cpu", f"-input={reference / 'bodies' / name}")
        assert 0.08 < lit_share(picture) < 0.9


@pytest.mark.parametrize("count", [1, 2, 7])
def test_a_handful_of_bodies_can_be_seen(count):
    for what in ("-preset=collision", "-preset=ring", "-preset=clusters", "-model=plummer"):
        assert shot("-cpu", what, f"-numbodies={count}", "-steps=1").max() > 40


def test_a_dense_core_keeps_its_colour_and_shape():
    picture = shot("-cpu", "-preset=galaxy", "-numbodies=30000", "-tilt=0", "-brightness=4")
    core = picture[98:102, 158:162].mean(axis=(0, 1))
    assert picture.max() < 255
    assert core[0] > 200 and core[0] > core[2] + 10
    assert core.sum() > picture[98:102, 170:174].mean(axis=(0, 1)).sum() + 20


def test_each_flag_of_the_look_changes_the_picture():
    plain = shot(*SMALL)
    flags = (
        "-draw=points -draw=sprites -point-size=3 -brightness=3 -turn=90 -tilt=90 -zoom=2 -seed=2"
    )
    for flag in flags.split():
        assert np.abs(shot(*SMALL, flag) - plain).mean() > 1, flag
    assert np.array_equal(shot(*SMALL), plain)


def test_the_physics_is_the_simulations(on_device):
    flags = (on_device, "-model=plummer", "-numbodies=300", "-integrator=leapfrog", "-dt=0.01")
    for span in ("-steps=7", "-time=0.075"):
        plain = result("nbody", *flags, span)
        drawn = result("nbody", *flags, span, "-screenshot=a.png", "-size=8x8")
        assert drawn["state_hash"] == plain["state_hash"]


def test_frames_are_numbered_and_end_at_the_screenshot(on_device):
    flags = (on_device, "-numbodies=500", "-size=97x63", "-steps=25")
    answer = result("nbody", *flags, "-steps-per-frame=10", "-frames=new/film")
    names = [f"frame_00000{k}.png" for k in range(4)]
    assert sorted(os.listdir("new/film")) == names and answer["frames"] == 4
    for name, steps in zip(names, (0, 10, 20, 25), strict=True):
        assert np.array_equal(load(f"new/film/{name}"), shot(*flags, f"-steps={steps}"))


def test_earlier_frames_are_kept_unless_overwrite_is_given():
    result("nbody", *SMALL, "-steps=4", "-frames=film")
    Path("film/notes.txt").write_text("mine")
    assert "-overwrite" in refusal("nbody", *SMALL, "-steps=1", "-frames=film")
    assert len(os.listdir("film")) == 6
    result("nbody", *SMALL, "-steps=1", "-frames=film", "-overwrite")
    assert sorted(os.listdir("film")) == ["frame_000000.png", "frame_000001.png", "notes.txt"]


def test_an_interrupted_film_leaves_only_whole_frames():
    command = [program("nbody"), *SMALL, "-steps=1e9", "-frames=film", "-screenshot=last.png"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not Path("film/frame_000002.png").exists():
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert "interrupted" in process.communicate(timeout=60)[1] and process.returncode == 1
    assert os.listdir() == ["film"]
    for number, name in enumerate(sorted(os.listdir("film"))):
        assert name == f"frame_{number:06}.png" and load(f"film/{name}").shape == (64, 96, 3)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-screenshot=a.jpg", "PNG"),
        ("-screenshot=missing/a.png -steps=1e12", "missing/a.png"),
        ("-screenshot=a.png -size=0x10", "size"),
        ("-screenshot=a.png -size=1920", "1920x1080"),
        ("-screenshot=a.png -preset=nebula", "galaxy"),
        ("-screenshot=a.png -preset=ring -model=plummer", "together"),
        ("-screenshot=a.png -zoom=nan", "zoom"),
        ("-screenshot=a.png -dt=1e30 -steps=5", "finite"),
        ("-frames=film", "-steps"),
        ("-benchmark -preset=galaxy", "-screenshot"),
    ],
)
def test_refusals_name_the_cause_and_leave_nothing(flags, cause):
    assert cause in refusal("nbody", *SMALL, *flags.split())
    assert os.listdir() == []


def test_an_input_is_never_replaced():
    bodies = write_bodies([(0, 0, 0), (1, 0, 0)], "bodies")
    assert "is an input" in refusal("nbody", "-cpu", bodies, "-screenshot=bodies")


def test_the_cpu_says_once_that_it_copies():
    done = run("nbody", *SMALL, "-steps=3", "-frames=film", "-json")
    assert done.stderr.count("through the host") == 1
    assert json.loads(done.stdout)["interop"] is False


@pytest.mark.gpu
@pytest.mark.parametrize("flag", ["-gpu", "-fp64", "-hostmem", "-devices=0,0", "-kernel=tiled"])
def test_interop_and_the_host_copy_draw_the_same(flag):
    size = select_size(["-numbodies=20001", "-size=640x360"], ["-numbodies=601", "-size=160x90"])
    flags = (flag, "-preset=collision", *size, "-steps=60")
    shared = result("nbody", *flags, "-steps-per-frame=30", "-frames=shared")
    if "NVIDIA" not in shared["renderer"] and not is_emulated():
        pytest.skip("EGL does not draw on the GPU")
    copied = result("nbody", *flags, "-steps-per-frame=30", "-frames=copied", "-hostcopy")
    assert shared["interop"] and not copied["interop"]
    frames = [load(path) for path in sorted(Path("shared").iterdir())]
    assert lit_share(frames[0]) > 0.05 and np.abs(frames[0] - frames[2]).mean() > 1
    for frame, path in zip(frames, sorted(Path("copied").iterdir()), strict=True):
        assert np.array_equal(frame, load(path))


def test_nbody_itself_links_no_graphics_library():
    libraries = subprocess.check_output(["ldd", program("nbody")], text=True)
    assert "libc.so" in libraries and not re.search("GL|glut|X11|xcb", libraries)


def test_a_damaged_graphics_library_is_reported(monkeypatch, tmp_path):
    Path("libEGL.so.1").touch()
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path), prepend=":")
    done = run("nbody", *SMALL, "-screenshot=a.png", "-json")
    assert done.returncode == 1 and "libEGL" in done.stderr
    assert "-benchmark" in json.loads(done.stdout)["error"]
    result("nbody", "-cpu", "-benchmark", "-numbodies=100")


@pytest.mark.native
def test_an_installed_tree_works_after_a_move(tmp_path):
    folder = "Samples/5_Domain_Specific/nbody"
    if not (BUILD / folder / "cmake_install.cmake").exists():
        pytest.skip("only the programs are here, not their build tree")
    subprocess.run(["cmake", "--install", BUILD / folder, "--prefix", "first"], check=True)
    shutil.move("first", "moved here")
    command = [tmp_path / "moved here" / folder / "nbody", "-cpu", "-input=galaxy_20K.bin"]
    subprocess.run([*command, "-screenshot=a.png", "-size=160x100"], check=True)
    assert lit_share(load("a.png")) > 0.1

    shutil.rmtree("moved here/libexec")
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1 and "headers" in done.stderr and "-benchmark" in done.stderr

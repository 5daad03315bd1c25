"""What each key, drag and slider does in nbody's window, and how the window opens and closes."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from programs import refusal
from window_driver import SKY, Window, until

PRESETS = ["shell", "galaxy", "collision", "ring", "clusters", "random", "expand"]
SLIDERS = ["point-size", "brightness", "damping", "softening", "dt", "steps-per-frame"]
SLIDERS += ["cluster-scale", "velocity-scale"]


@contextlib.contextmanager
def x_server(options):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("no Xvfb or xdotool")
    command = f"Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp {options}".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def display():
    with x_server("-noreset") as name:
        yield name


@pytest.fixture
def launch(display):
    windows = []

    def open_window(*flags):
        windows.append(Window(display, flags))
        windows[-1].wait_until_shown()
        return windows[-1]

    yield open_window
    for window in windows:
        with window.process:
            window.process.kill()


@pytest.fixture
def window(launch):
    return launch("-cpu", "-numbodies=1000")


@pytest.fixture
def still(window):
    """Paused, and with the panel hidden."""
    window.status("space", "grave")
    return window


def differ(one, other):
    return np.abs(one.astype(int) - other).max(axis=2).astype(bool).sum() > 500


def test_pause_freezes_the_picture(launch, on_device):
    window = launch(on_device, "-numbodies=1000")
    window.status("grave")
    moving = window.picture()
    until(lambda: differ(moving, window.picture()))

    paused = window.status("space")
    frozen = window.picture()
    time.sleep(0.3)
    assert frozen.max() > 100 and np.array_equal(frozen, window.picture())
    assert window.status() == paused and "paused" in window.title()

    window.status("space")
    until(lambda: differ(frozen, window.picture()))


def test_a_drag_turns_the_picture(still):
    before, picture = still.status(), still.picture()
    after = still.drag(SKY, (100, 40))
    assert after == before | {"turn": before["turn"] - 45, "tilt": before["tilt"] - 18}
    assert differ(picture, still.picture())
    still.drag(SKY, (-100, -40))
    assert np.array_equal(picture, still.picture())


def middle_of_light(picture):
    light = picture.sum(axis=2, dtype=float)
    rows, columns = np.indices(light.shape)
    return np.array([(columns * light).sum(), (rows * light).sum()]) / light.sum()


@pytest.mark.parametrize("how", [{"button": 2}, {"holding": "shift"}], ids=["middle", "shift"])
def test_the_bodies_follow_a_pan(still, how):
    before = middle_of_light(still.picture())
    still.drag(SKY, (60, -15), **how)
    assert middle_of_light(still.picture()) - before == pytest.approx([60, -15], abs=8)


def test_ctrl_drag_and_the_wheel_zoom_and_f_fits(still):
    lit = np.count_nonzero(still.picture())
    far = still.drag(SKY, (0, 150), holding="ctrl")["zoom"]
    assert far < 0.5 and np.count_nonzero(still.picture()) < lit / 2
    still.do("click 4")
    assert still.settle()["zoom"] == pytest.approx(far * 1.15, rel=1e-4)
    still.status("f")
    until(lambda: still.status()["zoom"] == 1)


def test_brackets_go_through_the_presets(still):
    for name in [*PRESETS[1:], PRESETS[0]]:
        picture = still.picture()
        still.status("bracketright")
        until(lambda name=name: still.status()["show"] == name)
        assert differ(picture, still.picture())
    still.status("bracketleft")
    until(lambda: still.status()["show"] == PRESETS[-1])


def test_digits_restart(still):
    for key, name in (("2", "random"), ("3", "expand"), ("1", "shell")):
        still.status(key)
        until(lambda name=name: still.status()["show"] == name)
        assert still.status()["step"] == 0


def test_c_cycles_after_ten_seconds(window):
    began = time.monotonic()
    window.status("d", "c")
    until(lambda: time.sleep(0.3) or window.status()["show"] == "galaxy")
    assert time.monotonic() - began >= 10


def test_each_slider_changes_its_value_alone(window):
    window.status("space")
    for row, name in enumerate(SLIDERS):
        before = window.settle()
        after = window.drag((100, 78 + 23 * row), (40, 0))
        changed = {key for key in after if after[key] != before[key]} - {"step", "time"}
        assert changed == {name}
    until(lambda: window.status()["step"] == 0)  # The last two start the show again.


def test_the_time_step_slider_reaches_the_solver(window):
    window.status("space")
    before = window.drag((100, 78 + 23 * SLIDERS.index("dt")), (-40, 0))
    window.status("space")
    until(lambda: window.status()["step"] > before["step"] + 1)
    first = window.status()
    until(lambda: window.status()["step"] > first["step"] + 5)
    last = window.status()
    assert before["dt"] < 0.008
    assert last["time"] - first["time"] == pytest.approx(
        (last["step"] - first["step"]) * before["dt"], rel=0.01
    )


def test_p_changes_the_style_and_d_stops_the_drawing(still):
    for style in ("points", "sprites", "colour"):
        picture = still.picture()
        assert still.status("p")["draw"] == style
        assert differ(picture, still.picture())
    step = still.status("d", "space")["step"]
    assert still.picture().max() == 0
    until(lambda: still.status()["step"] > step)
    still.status("d")
    assert still.picture().max() > 100


def test_g_and_backquote_change_the_panel(window):
    assert "interactions/s" in window.title()
    window.status("g")
    until(lambda: "GFLOP/s" in window.title())
    window.status("d", "grave")
    assert window.picture().max() == 0
    window.status("grave")
    assert window.picture().max() > 200


@pytest.mark.parametrize("flag", ["-fp64=false", "-fp64", "-hostmem"])
def test_enter_switches_precision_and_goes_on(launch, on_device, flag):
    window = launch(on_device, flag, "-numbodies=1000", "-dt=0.001")
    until(lambda: window.status()["step"] > 10)
    before = window.status("space")
    assert before["precision"] == ("double" if flag == "-fp64" else "single")
    window.status("Return")
    until(lambda: window.status()["precision"] != before["precision"])
    assert window.status()["step"] == before["step"]
    window.status("space")
    until(lambda: window.status()["step"] > before["step"] + 5)
    window.do("key q")
    window.finish()
    assert Path("stderr").read_text().count("through the host") <= 1


def test_the_picture_follows_the_window_size(still):
    still.do(f"windowsize {still.id} 800 600")
    assert middle_of_light(still.picture()) == pytest.approx([400, 300], abs=25)


def test_fullscreen_fills_the_screen(launch):
    window = launch("-cpu", "-numbodies=100", "-fullscreen")
    until(lambda: "800x600" in window.do(f"getwindowgeometry {window.id}"))


def test_a_file_joins_the_presets(launch):
    Path("100%s.txt").write_text("1 -1e9 0 0 0 0 0\n1 1e9 0 0 0 0 0\n")
    window = launch("-cpu", "-input=100%s.txt")
    assert window.status("grave")["show"] == "100%s.txt"
    assert window.picture().max() > 100
    for key, name in (("bracketright", "shell"), ("bracketleft", "100%s.txt")):
        window.status(key)
        until(lambda name=name: window.status()["show"] == name)


def test_controls_answer_within_a_slow_step(launch):
    """A step of these bodies outlasts the test."""
    window = launch("-cpu", "-numbodies=1e6", "-fp64", "-draw=points", "-size=500x220")
    assert window.status("d")["step"] == 0
    assert window.drag(SKY, (20, 0))["turn"] < 0
    window.status("bracketright")
    until(lambda: window.status()["show"] == "galaxy")
    window.do("key q")
    assert "galaxy: step=0 " in window.finish()


WAYS_OUT = {
    "q": lambda window: window.do("key q"),
    "escape": lambda window: window.do("key Escape"),
    "close button": Window.ask_to_close,
    "destroyed": lambda window: window.do(f"windowclose {window.id}"),
    "ctrl-c": lambda window: window.process.send_signal(signal.SIGINT),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_leaves_cleanly(launch, on_device, way):
    window = launch(on_device, "-numbodies=1000", "-json")
    WAYS_OUT[way](window)
    answer = json.loads(window.finish())
    assert answer["passed"] and answer["view"]["show"] == "shell"
    notes = Path("stderr").read_text().splitlines()
    assert sum("through the host" in note for note in notes) == (0 if answer["interop"] else 1)
    assert os.listdir() == ["stderr"]


def test_with_no_display_it_names_what_works(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    message = refusal("nbody")
    assert "no display" in message and "-benchmark" in message and "-screenshot" in message


def test_a_display_without_opengl_is_named_as_the_cause(monkeypatch):
    """This server also resets whenever its last client leaves, as xvfb-run's does."""
    with x_server("-extension GLX") as name:
        monkeypatch.setenv("DISPLAY", name)
        message = refusal("nbody", "-cpu")
    assert "GLX" in message and "-screenshot" in message

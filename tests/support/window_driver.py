"""Drives nbody's real window through xdotool, as a user would."""

import ctypes
import os
import select
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from PIL import ImageGrab
from programs import program

PATIENCE = 60  # Seconds. Nothing here depends on the machine's speed.
SKY = (450, 200)  # A place clear of the panel.
Answer = TypeVar("Answer")
Status = dict[str, str | float]


def until(condition: Callable[[], Answer]) -> Answer:
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return answer


class Window:
    def __init__(self, display: str, flags: Sequence[str]) -> None:
        self.display = display
        self.environment = {**os.environ, "DISPLAY": display, "OMP_NUM_THREADS": "1"}
        with open("stderr", "w") as errors:
            self.process = subprocess.Popen(
                [program("nbody"), "-size=640x400", *flags],
                env=self.environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                bufsize=0,
            )

    def wait_until_shown(self) -> None:
        def find() -> str:
            assert self.process.poll() is None, Path("stderr").read_text()
            return self.do("search --onlyvisible --name ^nbody:", check=False)

        self.id = int(until(find))
        self.do("mousemove {} {}".format(*SKY))  # With no window manager, keys go to the pointer.

    def do(self, words: str, check: bool = True) -> str:
        command = ["xdotool", *words.split()]
        done = subprocess.run(command, env=self.environment, capture_output=True, check=check)
        return done.stdout.decode().strip()

    def title(self) -> str:
        return self.do(f"getwindowname {self.id}")

    def status(self, *keys: str) -> Status:
        """Presses the keys, then `o`, and reads what that prints."""
        self.do(" ".join(["key", *keys, "o"]))
        assert self.process.stdout
        line = ""
        while " step=" not in line:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "no answer"
            line = self.process.stdout.readline().decode()
            assert line, Path("stderr").read_text()
        show, _, rest = line.partition(": ")
        pairs = dict(word.split("=") for word in rest.split())
        return {"show": show} | {k: v if v.isalpha() else float(v) for k, v in pairs.items()}

    def settle(self) -> Status:
        """Each answer takes a frame, so by the last the screen shows all that came before."""
        return [self.status() for _ in range(3)][-1]

    def picture(self) -> Any:
        self.settle()
        return np.asarray(ImageGrab.grab(xdisplay=self.display))

    def drag(
        self, start: Sequence[int], by: Sequence[int], button: int = 1, holding: str | None = None
    ) -> Status:
        x, y = start
        words = f"mousemove {x} {y} mousedown {button} mousemove {x + by[0]} {y + by[1]}"
        words += f" mouseup {button}"
        self.do(f"keydown {holding} {words} keyup {holding}" if holding else words)
        return self.settle()

    def ask_to_close(self) -> None:
        """Sends what a window manager does when the user clicks the cross."""
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        server = ctypes.c_void_p(x11.XOpenDisplay(self.display.encode()))
        protocols = x11.XInternAtom(server, b"WM_PROTOCOLS", 0)
        delete = x11.XInternAtom(server, b"WM_DELETE_WINDOW", 0)
        client_message = (ctypes.c_long * 24)(33, 0, 0, 0, self.id, protocols, 32, delete)
        x11.XSendEvent(server, ctypes.c_ulong(self.id), 0, ctypes.c_long(0), client_message)
        x11.XCloseDisplay(server)

    def finish(self) -> str:
        output = self.process.communicate(timeout=PATIENCE)[0].decode()
        assert self.process.returncode == 0, Path("stderr").read_text()
        return output

"""Extracts the manual's commands, and runs shell scripts so that any failing command is fatal."""

import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path


def read_code_blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def split_commands(script: str) -> Iterator[str]:
    """Yields each complete command. One may span lines, as a here-document does."""
    command = ""
    for line in script.splitlines():
        command += line + "\n"
        syntax = subprocess.run(["bash", "-n"], input=command, capture_output=True, text=True)
        if syntax.returncode == 0 and not syntax.stderr and not line.endswith("\\"):
            yield command
            command = ""
    assert not command, f"incomplete command: {command}"


def run_script(script: str, **environment: str) -> str:
    """Returns the standard output of a script in which every command must succeed."""
    assert script.strip(), "the script is empty"
    # `bash -e` ignores a failure before && or ||, so each command's status is checked again.
    checked = "".join(f"{command}(exit $?)\n" for command in split_commands(script))
    done = subprocess.run(
        ["bash", "-e", "-x", "-o", "pipefail", "-c", checked],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout

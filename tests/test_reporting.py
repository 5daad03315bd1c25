"""A skipped or failed case is never reported as a pass."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from programs import ROOT

CASES = """
import pytest
def test_passing(): assert True
def test_skipping(): pytest.skip("a tool is missing")
def test_failing(): assert False
"""


def run_pytest(selection):
    shutil.copy(ROOT / "tests/conftest.py", "conftest.py")
    Path("test_cases.py").write_text(CASES)
    flags = ["-c", ROOT / "pyproject.toml", "--skip-exit-code=77", "--junit-xml=reports/On/a.xml"]
    command = [sys.executable, "-m", "pytest", "test_cases.py", "--confcutdir=.", *flags]
    return subprocess.run([*command, "-k", selection], capture_output=True).returncode


def summarize(allowed_skips):
    command = [sys.executable, ROOT / "tools/summarize_tests.py", "reports"]
    command.append(f"--allowed-skips={allowed_skips}")
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("selection", "exit_code"),
    [("passing", 0), ("passing or skipping", 77), ("nothing", 77), ("skipping or failing", 1)],
)
def test_the_exit_code_tells_ctest_of_skips(selection, exit_code):
    assert run_pytest(selection) == exit_code


def test_the_summary_lists_each_skip_and_rejects_other_reasons():
    run_pytest("passing or skipping")
    allowed = summarize("missing$")
    assert allowed.returncode == 0 and allowed.stdout.endswith("1 passed, 0 failed, 1 skipped\n")
    assert "Skipped, a tool is missing (1):" in allowed.stdout and "test_skipping" in allowed.stdout
    assert summarize("^no GPU$").returncode == 1
    run_pytest("failing")
    assert summarize("").returncode == 1

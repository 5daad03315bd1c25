"""The manual is current, its links lead somewhere, and its commands work."""

import os
import re
import runpy
import shutil
from pathlib import Path

import pytest
from manual import read_code_blocks, run_script
from programs import BUILD, ROOT, is_emulated, program
from stereo_files import write_gpu_sized_scene

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("doc/*.md"), *ROOT.glob("Samples/*/*/README.md")])
PAGES.append(ROOT / "Emulator/README.md")
# Blocks marked `bash` build or change the project: test_clean_build.py runs them in a clone.
RUN_STAND_IN = 'function ./run { [[ $1 != emulate ]] || shift; "$@"; }'
# The manual's problem sizes suit a real GPU. The emulator runs the same commands with these.
EMULATOR_SIZES = {
    r"-sims=1e(9|10)\b": "-sims=1e7",
    r"-target-error=1e-6\b": "-target-error=1e-3",
    r"-target-error=1e-9\b": "-target-error=1e-5",
    r" (65536|30000)\b": " 1000",
    r"(shmoo-\S+\.sh)": r"\1 1024",
    r"-min-rate=10\b": "-min-rate=0.001",
    r"-model=plummer -numbodies=\d+|-preset=collision": r"\g<0> -numbodies=300",
    r"-steps=900\b": "-steps=60",
    r"run stereoDisparity(?=.*-device=auto)": r"\g<0> -left=left.pnm -right=right.pnm",
    r"data/stereo.im0\S+": "left.pnm",
    r"data/stereo.im1\S+": "right.pnm",
    r"-window=31": r"\g<0> -left=left.pnm -right=right.pnm",
}


def get_page_name(page):
    return str(page.relative_to(ROOT))


def test_readme_lists_the_samples():
    current = runpy.run_path(ROOT / "tools/sample_table.py")["current_readme"]()
    assert "| [nbody](" in current
    assert (ROOT / "README.md").read_text() == current, "run tools/sample_table.py"


def test_manual_shows_the_examples_as_they_are():
    shown = read_code_blocks(ROOT / "doc/library.md", "(?:cpp|cmake)")
    for example in (ROOT / "examples").iterdir():
        assert example.read_text() in shown and example.read_text().count("\n") < 30


@pytest.mark.parametrize("page", PAGES, ids=get_page_name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)# ]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), target


def is_available(requirement, on_gpu):
    if requirement == "a GPU":
        return on_gpu
    if requirement == "a real GPU":
        return on_gpu and not is_emulated()
    if requirement == "the emulator":
        return on_gpu and is_emulated()
    if requirement == "two GPUs":  # A machine with one must not fail the page.
        return on_gpu and is_emulated() and os.environ.get("RUNGS_EMULATED_GPUS") == "2"
    return shutil.which(requirement) is not None


def select_commands(page, on_gpu):
    """The lines of the page's `sh` blocks, less those whose `# needs A and B` is not met."""
    commands = []
    for line in "".join(read_code_blocks(page, "sh")).splitlines():
        needs = re.search(r"# .*needs (.*)", line)
        if not needs or all(is_available(item, on_gpu) for item in needs[1].split(" and ")):
            commands.append(line)
    return "\n".join(commands)


def list_command_cases():
    """Only pages that have a command for the device, so that no case runs an empty script."""
    for page in PAGES:
        if select_commands(page, on_gpu=False):
            yield pytest.param(page, False, id=f"cpu-{get_page_name(page)}")
        if select_commands(page, on_gpu=True):
            yield pytest.param(page, True, id=f"gpu-{get_page_name(page)}", marks=pytest.mark.gpu)


@pytest.mark.parametrize(("page", "on_gpu"), list(list_command_cases()))
def test_commands_work(page, on_gpu, allow_mpi_leaks):
    script = select_commands(page, on_gpu)
    for name in re.findall(r"MC_\w+|nbody-mpi", script):
        if not program(name).exists():
            pytest.skip(f"{name} is not built")
    if re.search("-screenshot|-frames", script) and not (BUILD / "libexec/nbody-view").exists():
        pytest.skip("built without the view")
    if is_emulated():
        write_gpu_sized_scene()
        for pattern, replacement in EMULATOR_SIZES.items():
            script = re.sub(pattern, replacement, script)

    Path("data").symlink_to(ROOT / "data")
    Path("build-emulate").symlink_to(BUILD)
    run_script(
        f"{RUN_STAND_IN}\n{script}",
        PATH=f"{BUILD / 'bin'}:{os.environ['PATH']}",
        OMPI_ALLOW_RUN_AS_ROOT="1",
        OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1",
        OMPI_MCA_rmaps_base_oversubscribe="1",
        OMPI_MCA_btl="self,vader",
        **({} if on_gpu else {"CUDA_VISIBLE_DEVICES": ""}),
    )


@pytest.mark.parametrize(
    "script",
    [
        "false && true\ntrue",
        "false | cat\ntrue",
        "false; true",
        "cat <<EOF && false\nx\nEOF\n:",
        "",
    ],
)
def test_a_failing_or_empty_script_fails_its_test(script):
    with pytest.raises(AssertionError):
        run_script(script)


def test_a_here_document_is_not_altered():
    assert run_script("cat <<'EOF'\none\ntwo\nEOF\necho \\\nthree") == "one\ntwo\nthree\n"


def test_the_manual_lists_the_tests_that_need_hardware():
    sources = [*ROOT.glob("tests/**/test_*.py"), *ROOT.glob("tests/**/*_test.c*")]
    text = "".join(path.read_text() for path in sources)
    names = re.findall(r"^@pytest.mark.hardware.*\ndef (\w+)", text, re.M)
    names += re.findall(r"(\w+)\) \{\n +SKIP_WITHOUT_HARDWARE", text)
    page = (ROOT / "doc/emulator.md").read_text()
    listed = re.findall(r"^\| `(?:\w+\.)?(test_\w+|(?<=\.)\w+)` \|", page, re.M)
    assert names and sorted(names) == sorted(listed)

"""miniNbody, under all its names, and its Phoronix profile."""

import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from programs import BUILD, ROOT, refusal, result, run, select_size

CLASSIC = ["orig", "soa", "ftz", "block", "unroll"]
VARIANTS = [*CLASSIC, "registers", "pairs"]
PROFILE = ROOT / "Samples/6_Performance/miniNbody/phoronix/rungs-mini-nbody"


@pytest.mark.parametrize("bodies", [1, 255, 257, select_size(30000, 2000)])
def test_every_variant_is_right(on_device, bodies):
    results = result("miniNbody", on_device, bodies, "-variant=all")["results"]
    assert [row["variant"] for row in results] == (VARIANTS if on_device == "-gpu" else ["cpu"])
    assert all(row["bodies"] == bodies and row["step_error"] < 1e-5 for row in results)


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_name_ends_with_the_classic_line(on_device, variant):
    output = run(f"nbody-{variant}", 1000, on_device, check=True).stdout
    assert re.search(r"\n1000 Bodies: average \d+\.\d{3} Billion Interactions / second\n$", output)
    if on_device == "-cpu":
        assert "CPU solver" in output
    else:
        assert ("no copies are timed" in output) == (variant not in CLASSIC)


@pytest.mark.gpu
def test_prints_the_ladder():
    rows = run("miniNbody", 1024, "-variant=all", check=True).stdout.splitlines()[2:9]
    assert [row.split()[0] for row in rows] == VARIANTS
    assert all(re.search(r"\d\.\d\dx +\d+\.\d%", row) for row in rows[1:])


@pytest.mark.parametrize("word", ["0", "12x", "1e9", "-variant=fast"])
def test_refuses_bad_words(word):
    assert word.rpartition("=")[2] in refusal("miniNbody", "-cpu", word)


def test_script_prints_a_name_and_the_sweep(on_device):
    lines = run("shmoo-cuda-nbody-soa.sh", on_device, 4096, check=True).stdout.splitlines()
    assert lines[0] == ("nbody-soa" if on_device == "-gpu" else "nbody-cpu")
    assert [re.fullmatch(r"(\d+), \d+\.\d{3}", line)[1] for line in lines[1:]] == [
        "1024",
        "2048",
        "4096",
    ]


def test_phoronix_profile_offers_every_script():
    entries = ElementTree.parse(PROFILE / "test-definition.xml").findall(".//Entry/Value")
    scripts = [f"shmoo-cuda-nbody-{variant}.sh" for variant in VARIANTS]
    assert sorted(entry.text for entry in entries) == sorted(scripts)


def test_phoronix_launcher_leaves_the_line_that_its_pattern_reads(on_device):
    here = Path.cwd()
    path = f"{BUILD / 'bin'}:{os.environ['PATH']}"
    environment = {**os.environ, "HOME": str(here), "LOG_FILE": str(here / "log"), "PATH": path}
    subprocess.run(["sh", PROFILE / "install.sh"], env=environment, check=True)
    short = ["-cpu", "2048"] if on_device == "-cpu" else select_size([], ["2048"])
    command = ["./rungs-mini-nbody", "shmoo-cuda-nbody-pairs.sh", *short]
    subprocess.run(command, env=environment, check=True)
    assert Path("test-exit-status").read_text() == "0\n"
    template = ElementTree.parse(PROFILE / "results-definition.xml").findtext(".//OutputTemplate")
    pattern = template.replace("#_RESULT_#", r"\d+\.\d+")
    last = Path("log").read_text().splitlines()[-1]
    assert re.fullmatch(pattern.replace("524288", "2048") if short else pattern, last)

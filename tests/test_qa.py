"""The two ways to run QA: rungs-qa, and a script that runs every executable."""

import os
from xml.etree import ElementTree

import pytest
from installed_tree import run_each_executable
from programs import BUILD, MANIFESTS, gpu_name, program, run, select_size


def test_every_executable_passes_with_no_arguments(on_device):
    run_each_executable(BUILD, "cpu" if on_device == "-cpu" else "", select_size("", "1000"))


def test_every_qa_line_passes_and_the_report_names_the_device(on_device):
    done = run("rungs-qa", on_device, "-junit=my results.xml")
    assert done.returncode == 0, done.stdout + done.stderr
    device = "CPU" if on_device == "-cpu" else f"GPU {gpu_name()}"
    suite = ElementTree.parse("my results.xml").getroot()
    assert f"Device tested: {device}." in done.stdout and device in suite.get("name")
    line_count = sum(
        len(ElementTree.parse(manifest).findall("qatests/qatest"))
        for manifest in MANIFESTS
        if program(manifest.parent.name).exists()
    )
    assert suite.get("failures") == "0"
    assert len(suite) == done.stdout.count(" Passed ") == line_count > 10


@pytest.mark.parametrize("flags", [[], ["-gpu"], ["--device", "0"]])
def test_qa_fails_without_the_gpu_that_it_was_asked_for(flags):
    done = run("rungs-qa", *flags, env={**os.environ, "CUDA_VISIBLE_DEVICES": ""})
    assert done.returncode == 1 and "no usable CUDA device" in done.stderr
    assert int(ElementTree.parse("rungs-qa.xml").getroot().get("failures")) > 10

"""Every manifest is valid and tells the truth about its sample."""

import re
import subprocess
from xml.etree import ElementTree

import pytest
from programs import BUILD, MANIFESTS, ROOT, program, run


@pytest.fixture(params=MANIFESTS, ids=[path.parent.name for path in MANIFESTS])
def manifest(request):
    return request.param


@pytest.fixture
def sample(manifest):
    name = manifest.parent.name
    return name if program(name).exists() else pytest.skip(f"{name} is not built")


def listed(manifest, path):
    return [element.text or "" for element in ElementTree.parse(manifest).findall(path)]


def test_follows_the_dtd(manifest):
    subprocess.run(
        ["xmllint", "--noout", "--valid", "--path", ROOT / "Samples", manifest], check=True
    )


def test_names_its_folder_and_files_that_exist(manifest):
    assert listed(manifest, "name") == [manifest.parent.name]
    for path in listed(manifest, "primary_file") + listed(manifest, "whitepaper"):
        assert (manifest.parent / path).is_file()
    for path in listed(manifest, "includepaths/path"):
        assert (manifest.parent / path).is_dir()
    assert listed(manifest, "qatests/qatest")


def test_lists_the_bundled_files_that_the_sample_names(manifest):
    texts = [path for path in manifest.parent.rglob("*") if path.suffix in (".cpp", ".hpp", ".md")]
    text = "".join(path.read_text() for path in texts)
    named = {f"data/{path.name}" for path in (ROOT / "data").iterdir() if path.name in text}
    assert set(listed(manifest, "files/file")) == named - {"data/README.md"}


def calls_in_link_map(text):
    """The map names a symbol with the file that defines it, then each file that refers to it."""
    table = text[text.index("Cross Reference Table") :]
    calls = set()
    for symbol, users in re.findall(r"^((?:cuda|curand)[A-Z]\w*)\S* .*\n((?: .*\n)*)", table, re.M):
        if any(not re.search(r"libcu\w+\.(a|so)", user) for user in users.splitlines()):
            calls.add(re.sub(r"_v\d$", "", symbol))
    return calls - {"cudaLaunchKernel"}  # What <<<>>> becomes under some toolkits.


@pytest.mark.native
def test_lists_the_cuda_calls_that_the_program_makes(manifest, sample):
    calls = calls_in_link_map((BUILD / "maps" / f"{sample}.map").read_text())
    if not calls:
        pytest.skip("built without CUDA")
    assert listed(manifest, "cuda_api_list/toolkit") == sorted(calls)


def test_help_shows_the_title(manifest, sample):
    assert listed(manifest, "title")[0] in run(sample, "-help").stdout

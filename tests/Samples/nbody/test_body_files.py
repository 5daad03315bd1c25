"""nbody reads other people's files, and writes files that others read."""

import struct
from pathlib import Path

import numpy as np
import pytest
from programs import refusal, result

# The mass and the kinetic and potential energies.
REFERENCE_TIPSY = {
    "galaxy_20K.bin": (130.917382, 97.6393904, -195.163774),
    "bonsai_model3_reduce50.tipsy": (97.2780931, 435.404666, -845.999765),
    "changa_king_soft.bin": (25.0540639, 32.6558044, -64.261875),
    "changa_onestar.tbin": (1.00014771, 0.00640182831, -1.71723504),
    "changa_2particles.bin": (150, 0.250000007, -4879.50036),
}
REFERENCE_ENERGY = {
    "nbabel_input16": -0.25,
    "nbabel_input1k": -0.25,
    "outer_planets.txt": -0.169075164,
    "figure8.txt": -1.28714199,
}
# For gas, dark matter and stars: the floats after the velocity, and which of them is the softening.
SPECIES = [(5, 2), (2, 0), (4, 2)]


def start_of(path, *words):
    return result("nbody", f"-input={path}", "-steps=0", "-fp64", *words)["initial"]


@pytest.mark.parametrize("name", REFERENCE_TIPSY)
def test_reference_tipsy_files(reference, on_device, name):
    found = start_of(reference / "bodies" / name, on_device)
    sums = (found["mass"], found["kinetic"], found["potential"])
    assert sums == pytest.approx(REFERENCE_TIPSY[name], rel=1e-8)
    result("nbody", on_device, "-compare", f"-tipsy={reference / 'bodies' / name}")


@pytest.mark.parametrize("name", REFERENCE_ENERGY)
def test_reference_tables(reference, on_device, name):
    found = start_of(reference / "bodies" / name, on_device)
    assert found["energy"] == pytest.approx(REFERENCE_ENERGY[name], rel=1e-8)
    result("nbody", on_device, "-compare", f"-input={reference / 'bodies' / name}")


def test_five_planets_after_a_thousand_euler_steps(reference, on_device):
    words = ["-fp64", "-integrator=euler", "-dt=0.01", "-steps=1000"]
    answer = result("nbody", on_device, f"-input={reference}/bodies/outer_planets.txt", *words)
    assert answer["final"]["energy"] == pytest.approx(-0.169087605, rel=1e-8)


def tipsy(order=">", pad=b"\0\0\0\0", position="f", velocity="f"):
    """Two bodies of each species, with a number of its own in every field."""
    data = struct.pack(f"{order}d5i", 2.5, 6, 3, 2, 2, 2) + pad
    numbers = iter(np.random.default_rng(1).uniform(0.1, 1, 100).astype("f4"))
    for fields, _ in SPECIES:
        for _ in range(2):
            layout = f"{order}f3{position}3{velocity}{fields}f"
            data += struct.pack(layout, *(next(numbers) for _ in range(7 + fields)))
    return data


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("pad", [b"", b"\0\0\0\0", b"junk"])
@pytest.mark.parametrize("position, velocity", ["ff", "df", "dd"])
def test_every_tipsy_form_converts_to_the_same_standard_file(order, pad, position, velocity):
    Path("in").write_bytes(tipsy(order, pad, position, velocity))
    result("nbody", "-cpu", "-input=in", "-steps=0", "-output=out.tipsy")
    assert Path("out.tipsy").read_bytes() == tipsy()


def test_a_run_changes_only_time_positions_and_velocities():
    Path("in").write_bytes(tipsy())
    result("nbody", "-cpu", "-input=in", "-steps=4", "-dt=0.125", "-output=out.tipsy")
    after = Path("out.tipsy").read_bytes()
    assert struct.unpack_from(">d", after) == (3.0,) and after[8:32] == tipsy()[8:32]
    moved = [0 < k < 7 for fields, _ in SPECIES for _ in range(2) for k in range(7 + fields)]
    changed = np.frombuffer(after[32:], ">u4") != np.frombuffer(tipsy()[32:], ">u4")
    assert list(changed) == moved


def test_bonsai_ids_are_not_taken_for_softening():
    data = tipsy("<", struct.pack("<i", 2))
    Path("in").write_bytes(data)
    assert result("nbody", "-cpu", "-input=in", "-steps=0", "-output=out.bin")["softening"] == 0
    assert Path("out.bin").read_bytes() == data


def test_softening_comes_from_the_flag_else_the_file_else_is_zero():
    Path("plain").write_text("1 0 0 0 0 0 0\n1 4 0 0 0 0 0\n")
    Path("soft").write_text("m x y z vx vy vz eps\n1 0 0 0 0 0 0 3\n1 4 0 0 0 0 0 3\n")
    assert start_of("plain", "-cpu")["potential"] == pytest.approx(-1 / 4)
    assert start_of("soft", "-cpu")["potential"] == pytest.approx(-1 / 5)
    assert start_of("soft", "-cpu", "-softening=0", "-G=2")["potential"] == pytest.approx(-1 / 2)


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "empty"),
        (tipsy()[:-9], "truncated"),
        (b"\x89PNG\r\n\x1a\n" + bytes(100), "neither"),
        ("1 2 3 4 5 6 7".encode("utf-16"), "UTF-16"),
    ],
    ids=range(4),
)
def test_refuses_foreign_files(content, cause):
    Path("foreign").write_bytes(content)
    message = refusal("nbody", "-cpu", "-compare", "-input=foreign")
    assert "foreign" in message and cause in message


def test_finds_the_bundled_galaxy_from_anywhere(on_device):
    assert result("nbody", on_device, "-steps=0", "-tipsy=galaxy_20K.bin")["bodies"] == 20000


def test_pynbody_finds_the_same_mass_and_kinetic_energy():
    pynbody = pytest.importorskip("pynbody")
    words = ["-model=galaxy", "-numbodies=2000", "-steps=5", "-output=out.tipsy"]
    final = result("nbody", "-cpu", *words)["final"]
    snapshot = pynbody.load("out.tipsy")
    mass, velocity = (np.asarray(snapshot[key], float) for key in ("mass", "vel"))
    assert mass.sum() == pytest.approx(final["mass"], rel=1e-7)
    assert mass @ (velocity**2).sum(axis=1) / 2 == pytest.approx(final["kinetic"], rel=1e-7)

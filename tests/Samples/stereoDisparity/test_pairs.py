"""A user's own pair: its range, its outputs and its score."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from programs import refusal, result, run, select_size
from stereo_files import (
    BUNDLED,
    SAMPLE,
    TRUTH,
    read_pfm,
    small_pair,
    write_gpu_sized_scene,
    write_pair,
    write_pfm,
)

OURS = ["-left", BUNDLED[0], "-right", BUNDLED[1]]


def test_with_no_other_flag_it_finds_the_range_and_leaves_a_result(on_device):
    done = run(SAMPLE, on_device, *write_gpu_sized_scene())
    assert done.returncode == 0 and done.stderr == ""
    for text in ("Semi-global", "found by a coarse pass", "disparity.pfm", "disparity.png"):
        assert text in done.stdout
    errors = abs(read_pfm("disparity.pfm") - read_pfm("truth.pfm"))
    assert np.mean(errors > 2) < select_size(0.01, 0.02)


def test_default_names_never_replace_a_file():
    Path("disparity.png").write_text("mine")
    answer = result(SAMPLE, "-cpu", *write_pair(small_pair()))
    assert (answer["output"], answer["picture"]) == ("disparity-2.pfm", "disparity-2.png")
    assert Path("disparity.png").read_text() == "mine"


def test_an_output_never_replaces_an_input():
    for name, image in zip(("l.png", "r.png"), small_pair(), strict=True):
        Image.fromarray(image).save(name)
    before = Path("r.png").read_bytes()
    assert "is an input" in refusal(SAMPLE, "-cpu", "-left=l.png", "-right=r.png", "-picture=r.png")
    assert Path("r.png").read_bytes() == before


def test_says_when_the_images_look_swapped():
    swapped = ["-cpu", "-left", BUNDLED[1], "-right", BUNDLED[0]]
    done = run(SAMPLE, *swapped)
    assert done.returncode == 0 and "swapped" in done.stderr
    assert np.median(read_pfm("disparity.pfm")) < -2
    assert "swapped" in refusal(SAMPLE, *swapped, "-output=map.png")


def test_one_end_of_the_range_is_enough():
    def ends(flag):
        answer = result(SAMPLE, "-cpu", *OURS, flag, "-window=5", "-output=/dev/null")
        return answer["min_disparity"], answer["max_disparity"]

    assert ends("-max-disparity=40") == (0, 40)
    least, greatest = ends("-min-disparity=-9")
    assert least == -9 and 16 <= greatest < 32


def test_png_holds_what_pfm_holds_and_both_mark_holes():
    flags = ["-cpu", *write_pair(small_pair()), "-max-disparity=20", "-keep-holes"]
    result(SAMPLE, *flags, "-output=map.pfm", "-picture=picture.png")
    result(SAMPLE, *flags, "-output=map.png")
    values, holes = read_pfm("map.pfm"), np.isinf(read_pfm("map.pfm"))
    assert 0 < holes.mean() < 0.3 and np.any(values[~holes] % 1)
    assert np.array_equal(Image.open("map.png"), np.where(holes, 0, np.maximum(values * 256, 1)))
    picture = np.array(Image.open("picture.png")).astype(int)
    assert np.array_equal(picture.sum(axis=2) == 0, holes)
    redness = picture[..., 0] - picture[..., 2]
    assert redness[values == values[~holes].max()].min() > 0 > redness[values == values.min()].max()


def test_png_takes_a_found_range_that_starts_at_zero():
    left, _ = small_pair()
    assert result(SAMPLE, "-cpu", *write_pair([left, left]), "-output=m.png")["min_disparity"] == 0
    assert np.all(np.array(Image.open("m.png")) == 1)


@pytest.mark.parametrize("ends", [(-1, 20), (0, 256)])
def test_png_refuses_a_range_that_it_cannot_hold(ends):
    flags = [f"-min-disparity={ends[0]}", f"-max-disparity={ends[1]}", "-output=map.png"]
    assert "from 0 to 255" in refusal(SAMPLE, "-cpu", *OURS, *flags)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("form", ["<", ">", "png"])
def test_truth_gives_the_share_of_wrong_pixels(form):
    flags = ["-cpu", *write_pair(small_pair()), "-max-disparity=20", "-output=map.pfm"]
    result(SAMPLE, *flags)
    truth = read_pfm("map.pfm") + 2
    truth[:11] = np.inf
    truth[11:21] += 0.25
    if form == "png":
        Image.fromarray(np.where(np.isinf(truth), 0, truth * 256).astype("u2")).save("truth", "PNG")
    else:
        write_pfm("truth", truth, form)
    assert result(SAMPLE, *flags, "-truth=truth")["wrong_percent"] == 20


def test_a_bad_truth_is_refused():
    flags = ["-cpu", *write_pair(small_pair())]
    assert "640x533" in refusal(SAMPLE, *flags, "-truth", TRUTH)
    Path("cut.pfm").write_bytes(TRUTH.read_bytes()[:-1])
    assert "cut short" in refusal(SAMPLE, *flags, "-truth=cut.pfm")
    write_pfm("blank.pfm", np.full((61, 123), np.nan))
    assert "no known disparity" in refusal(SAMPLE, *flags, "-truth=blank.pfm")


@pytest.mark.parametrize("method", ["sad", "sgm"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (3, 5)])
def test_tiny_images_work(on_device, method, shape):
    pair = write_pair([image[: shape[0], : shape[1]] for image in small_pair()])
    result(SAMPLE, on_device, *pair, "-method", method, "-compare")
    assert read_pfm("disparity.pfm").shape == shape and np.isfinite(read_pfm("disparity.pfm")).all()


def test_each_flag_of_semi_global_matching_arrives():
    flags = ["-cpu", *write_pair(small_pair()), "-max-disparity=20", "-keep-holes", "-output=m.pfm"]
    changes = "-gpu -small-penalty=3 -large-penalty=40 -uniqueness=40 -left-right=off -left-right=0"
    maps = []
    for change in [*changes.split(), "-speckle=1500", "-median=off"]:
        result(SAMPLE, *flags, change)
        maps.append(Path("m.pfm").read_bytes())
    assert len(set(maps)) == len(maps)


def test_middlebury_pairs(reference, on_device):
    wrong = []
    names = ["tsukuba", "venus", "teddy", "cones"]
    for name in names if on_device == "-cpu" else select_size(names, names[:1]):
        left, right, truth = (
            reference / "stereo" / name / f for f in ("left.png", "right.png", "gt.pfm")
        )
        answer = result(
            SAMPLE, on_device, "-left", left, "-right", right, "-truth", truth, "-compare"
        )
        known = read_pfm(truth)[np.isfinite(read_pfm(truth))]
        assert answer["min_disparity"] <= known.min() and known.max() <= answer["max_disparity"]
        wrong.append(answer["wrong_percent"])
    assert np.mean(wrong) <= 4.8

"""Two folders as -left and -right."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from programs import refusal, result, run
from stereo_files import SAMPLE, read_pfm, small_pair, write_pfm, write_pnm

FOLDERS = ["-left=L", "-right=R"]


def write_frames(left_name="{}", right_name="{}", frames=(8, 9, 10, 11)):
    """A frame's disparity is its number, and each has a size of its own."""
    os.mkdir("L")
    os.mkdir("R")
    for frame in frames:
        image = small_pair()[0][: 30 + frame * 7 % 31]
        write_pnm(f"L/{left_name.format(frame)}.ppm", image)
        write_pnm(f"R/{right_name.format(frame)}.ppm", np.roll(image, -frame, axis=1))


def disparities(folder):
    return {path.stem: round(np.median(read_pfm(path))) for path in Path(folder).glob("*.pfm")}


def test_each_frame_equals_its_own_run(on_device):
    write_frames()
    Path("L/notes.txt").write_text("not a frame")
    Path("L/._8.ppm").write_text("not one either")
    answer = result(SAMPLE, on_device, *FOLDERS, "-compare")
    assert (answer["frames"], answer["finished_frames"], answer["failed_frames"]) == (4, 4, [])
    assert len(list(Path("disparity").glob("*.png"))) == 4
    for frame in (8, 9, 10, 11):
        result(SAMPLE, "-cpu", f"-left=L/{frame}.ppm", f"-right=R/{frame}.ppm", "-output=one.pfm")
        assert Path("one.pfm").read_bytes() == Path(f"disparity/{frame}.pfm").read_bytes()


def test_bad_frames_are_named_and_the_others_finished(on_device):
    write_frames()
    Path("L/9.ppm").write_bytes(Path("L/9.ppm").read_bytes()[:-100])
    os.remove("R/10.ppm")
    done = run(SAMPLE, on_device, *FOLDERS, "-output=out", "-json")
    assert done.returncode == 1
    assert "frame 9: cannot read L/9.ppm" in done.stderr and "frame 10:" in done.stderr
    assert sorted(json.loads(done.stdout)["failed_frames"]) == ["10", "9"]
    assert disparities("out") == {"8": 8, "11": 11} and len(os.listdir("out")) == 2


def test_frames_pair_by_number_even_when_each_side_lacks_one():
    write_frames("left_{:03}", "right{}")
    os.remove("L/left_008.ppm")
    os.remove("R/right11.ppm")
    assert "2 of 4 frames failed" in refusal(SAMPLE, "-cpu", *FOLDERS, "-output=out")
    assert disparities("out") == {"left_009": 9, "left_010": 10}


def test_frames_with_unrelated_names_pair_in_order_if_none_is_missing():
    write_frames("{}_cam0", "{}.5_cam1")
    result(SAMPLE, "-cpu", *FOLDERS, "-output=out")
    assert disparities("out") == {f"{frame}_cam0": frame for frame in (8, 9, 10, 11)}
    os.remove("L/9_cam0.ppm")
    assert "which belong together" in refusal(SAMPLE, "-cpu", *FOLDERS)


def test_patterns_name_the_products_and_the_truth():
    write_frames(frames=(8,))
    os.mkdir("T")
    write_pfm("T/8.pfm", np.full((55, 123), 8))
    products = ["-output=a/b/d{}.png", "-cloud=a", "-focal=9", "-baseline=1"]
    assert result(SAMPLE, "-cpu", *FOLDERS, *products, "-truth=T")["wrong_percent"] < 1
    assert {str(path) for path in Path("a").rglob("*.*")} == {"a/b/d8.png", "a/8.ply"}


@pytest.mark.parametrize(
    "flag, cause",
    [
        ("-output=map.pfm", "names one file"),
        ("-picture=R", "holds inputs"),
        ("-right=R/8.ppm", "cannot read the folder"),
        ("-right=.", "no PNG, JPEG or PNM files"),
    ],
)
def test_refuses_what_cannot_work(flag, cause):
    write_frames(frames=(8,))
    assert cause in refusal(SAMPLE, "-cpu", *FOLDERS, flag)

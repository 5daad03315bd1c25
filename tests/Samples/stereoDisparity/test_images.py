"""However a pair was saved, it gives the same map or a clear refusal."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from programs import refusal, result
from stereo_files import SAMPLE, read_pfm, small_pair, write_pair, write_pnm

COLOUR = small_pair()
GREY = [image[..., 1] for image in COLOUR]


def match(*files):
    """A window of one pixel makes the map depend on every sample."""
    result(SAMPLE, "-cpu", *files, "-window=1", "-max-disparity=15", "-output=map.pfm")
    return read_pfm("map.pfm")


def match_saved(images, save):
    for name, image in zip("lr", images, strict=True):
        save(Path(name), image)
    return match("-left=l", "-right=r")


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_bytes(width, height, depth, colour_type, rows, extra=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)))
    return b"\x89PNG\r\n\x1a\n" + header + extra + data + chunk(b"IEND", b"")


def deep_png(convert, extra=b""):
    def save(path, image):
        rows = convert(image.astype(int)).astype(">u2")
        path.write_bytes(png_bytes(*image.shape[1::-1], 16, 2 * (image.ndim - 2), rows, extra))

    return save


def pnm(header, raster=np.ndarray.tobytes, first=5):
    def save(path, image):
        text = header.format(first + image.ndim - 2, *image.shape[1::-1])
        path.write_bytes(text.encode() + raster(image))

    return save


def with_alpha(path, image):
    picture = Image.fromarray(image)
    picture.putalpha(77)
    picture.save(path, "PNG")


def with_hot_pixel(values):
    values = values << 4
    values.flat[-1] = 65535
    return values


FORMS = {
    "png": lambda path, image: Image.fromarray(image).save(path, "PNG"),
    "alpha": with_alpha,
    "16 bits": deep_png(lambda values: values * 257),
    "gamma": deep_png(lambda values: values << 8, chunk(b"gAMA", struct.pack(">I", 100000))),
    "12 bits in 16": deep_png(lambda values: values << 4),
    "10 bits in 16": lambda path, image: write_pnm(path, image.astype(int) << 2, 65535),
    "maxval 4095": lambda path, image: write_pnm(path, np.round(image * (4095 / 255)), 4095),
    "a narrow band": deep_png(lambda values: values + 7000),
    "comments": pnm("P{}\n# a camera\n{} # wide\n{}\n255\n"),
    "crlf": pnm("P{}\r\n{} {}\r\n255\r\n"),
    "plain": pnm("P{} {} {} 255\n", lambda image: " ".join(map(str, image.flat)).encode(), 2),
}


@pytest.mark.parametrize("images", [COLOUR, GREY], ids=["colour", "grey"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_map(form, images):
    assert np.mean(match_saved(images, FORMS[form]) != match(*write_pair(images))) <= (
        0.002 if form == "a narrow band" else 0  # Its very darkest sample counts as a dead pixel.
    )


def test_a_hot_pixel_does_not_darken_the_rest():
    ours = match_saved(COLOUR, deep_png(with_hot_pixel))
    assert np.array_equal(ours[:-1], match(*write_pair(COLOUR))[:-1])


def test_a_palette_is_looked_up():
    pictures = [Image.fromarray(image).quantize(16) for image in COLOUR]
    ours = match_saved(pictures, lambda path, picture: picture.save(path, "PNG", transparency=3))
    assert np.array_equal(ours, match(*write_pair([np.array(p.convert("RGB")) for p in pictures])))


def test_grey_goes_with_colour_and_a_low_maxval_with_a_high_one():
    coarse = [image // 17 * 17 for image in GREY]
    write_pnm("l", np.dstack([coarse[0]] * 3))
    write_pnm("r", coarse[1] // 17, 15)
    assert np.array_equal(match("-left=l", "-right=r"), match(*write_pair(coarse)))


UPRIGHT = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: lambda a: np.rot90(a, -1),
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: np.rot90,
}


@pytest.mark.parametrize("orientation", UPRIGHT)
@pytest.mark.parametrize("form", ["JPEG", "PNG"])
def test_exif_turns_an_image_upright(form, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    options = {"exif": exif.tobytes(), "progressive": orientation > 4, "subsampling": 0}
    ours = match_saved(
        COLOUR, lambda path, image: Image.fromarray(image).save(path, form, **options)
    )
    decoded = [UPRIGHT[orientation](np.array(Image.open(name))) for name in "lr"]
    assert np.array_equal(ours, match(*write_pair(decoded)))


@pytest.mark.parametrize("form", ["PNG", "JPEG", "PPM"])
def test_a_file_that_is_cut_short_is_refused(form):
    Image.fromarray(COLOUR[0]).save("whole", form)
    whole = Path("whole").read_bytes()
    for length in (5, 40, len(whole) // 2, len(whole) - 3):
        Path("cut").write_bytes(whole[:length])
        assert "cannot read cut: it is a damaged" in refusal(
            SAMPLE, "-cpu", "-left=whole", "-right=cut"
        )


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "empty"),
        (b"GIF89a", "not a PNG, JPEG or PNM"),
        (b"P6 100000 100000 255\n", "100000x100000"),
        (b"P6 32768 32768 255\nabc", "cut short"),
        (b"P5 0 0 255\n", "damaged"),
        (b"P5 99999999999999 1 255\n", "damaged"),
        (b"P5 1 1 15\nz", "above its maxval"),
        (b"P2 2 1 255\n1 x\n", "damaged"),
        (png_bytes(2_000_000_000, 9, 8, 2, []), "2000000000x9"),
        (png_bytes(32768, 32768, 8, 2, []), "damaged"),
    ],
    ids=range(10),
)
def test_a_bad_header_is_refused(content, cause):
    Path("bad").write_bytes(content)
    assert cause in refusal(SAMPLE, "-cpu", "-left=bad", "-right=bad")


def test_sizes_must_agree():
    message = refusal(SAMPLE, "-cpu", *write_pair([GREY[0], GREY[1][1:]]))
    assert "123x61" in message and "123x60" in message


def test_real_files(reference):
    folder = reference / "images"
    maps = {}
    write_pnm("other", np.roll(np.array(Image.open(folder / "rgb.png")), -3, axis=1))
    for path in folder.iterdir():
        if path.stem == "cut":
            assert "damaged" in refusal(SAMPLE, "-cpu", "-left", path, "-right=other")
        else:
            maps[path.name] = match("-left", path, "-right=other")
    colour = (
        "p3.ppm comments.ppm longcomment.ppm oneline.ppm rgb.png rgba.png interlaced.png gamma1.png"
    )
    for first, others in (("p6.ppm", colour), ("p5.pgm", "p2.pgm greyalpha.png")):
        for name in others.split():
            assert np.array_equal(maps[name], maps[first]), name
    for name, values in maps.items():
        assert np.bincount(values.astype(int).flat).argmax() == 3, name

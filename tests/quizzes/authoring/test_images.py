from hashlib import sha256
from io import BytesIO

import numpy as np
import PIL.Image
import pytest
from PIL.ExifTags import GPS, IFD, Base
from PIL.PngImagePlugin import PngInfo

from quizzes import limits
from quizzes.authoring.images import MEDIA_TYPES, PHONE_BYTES, checked_image
from quizzes.errors import Refused
from tests.quizzes.quizfiles.support import picture

SECRET = b"Bed 12"


def opened(image):
    return PIL.Image.open(BytesIO(image.content))


def located():
    exif = PIL.Image.Exif()
    exif[Base.Orientation] = 6  # turn clockwise to view
    exif.get_ifd(IFD.GPSInfo)[GPS.GPSAreaInformation] = SECRET
    return exif


def png_with(chunk, data):
    (info := PngInfo()).add(chunk, data, after_idat=True)
    return picture("PNG", pnginfo=info)


@pytest.mark.parametrize("format", MEDIA_TYPES)
def test_a_clean_image_keeps_its_bytes(format):
    image = checked_image(content := picture(format))
    assert (image.content, image.media_type) == (content, f"image/{format.lower()}")
    assert image.digest == sha256(content).hexdigest()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_location(format):
    upright = opened(checked_image(picture(format, (60, 40), exif=located())))
    assert (upright.size, dict(upright.getexif())) == ((40, 60), {})
    assert upright.getpixel((20, 5))[1] < 50 < 200 < upright.getpixel((20, 55))[1]  # the red left half is now on top


@pytest.mark.parametrize(
    "content",
    [
        *(picture(format, exif=located()) for format in ("JPEG", "PNG", "WEBP")),
        *(picture(format, comment=SECRET) for format in ("JPEG", "GIF")),
        *(picture(format, xmp=SECRET) for format in ("JPEG", "WEBP")),
        *(picture(format) + SECRET for format in MEDIA_TYPES),
        picture("JPEG", extra=b"\xff\xe5\x00\x08" + SECRET),
        picture("MPO", save_all=True, append_images=[PIL.Image.new("RGB", (2, 2))], exif=located()),
        png_with(b"tEXt", b"Author\0" + SECRET),
        png_with(b"prIv", SECRET),
    ],
    ids=lambda content: sha256(content).hexdigest()[:6],
)
def test_metadata_goes_and_a_second_pass_changes_nothing(content):
    image = checked_image(content)
    assert SECRET in content
    assert SECRET not in image.content
    assert checked_image(image.content).content == image.content


@pytest.mark.parametrize(("format", "metadata"), [("GIF", {"comment": SECRET}), ("WEBP", {"xmp": SECRET})])
def test_an_echo_loop_still_moves(format, metadata):
    frames = [PIL.Image.new("RGB", (6, 4), colour) for colour in ("blue", "black")]
    image = checked_image(picture(format, save_all=True, append_images=frames, duration=40, loop=0, **metadata))
    (loop := opened(image)).seek(2)
    loop.load()
    assert (loop.n_frames, loop.info["duration"], SECRET in image.content) == (3, 40, False)
    assert checked_image(image.content).content == image.content


@pytest.mark.parametrize(
    "content",
    [b"", b'<svg xmlns="http://www.w3.org/2000/svg"/>', picture("BMP"), picture("JPEG")[:-30], picture("PNG")[:50]],
    ids=["empty", "svg", "bmp", "cut jpeg", "cut png"],
)
def test_anything_else_is_refused(content):
    with pytest.raises(Refused, match="not a PNG, JPEG, GIF or WebP"):
        checked_image(content)


@pytest.mark.parametrize(
    ("format", "size", "options", "shown"),
    [("JPEG", (4000, 3000), {"quality": 80, "exif": located()}, 0.75), ("PNG", (1900, 1500), {}, 1900 / 1500)],
)
def test_a_heavy_photograph_is_scaled_for_a_phone(format, size, options, shown):
    grain = np.random.default_rng(1).integers(0, 256, (size[1], size[0], 3), np.uint8)
    PIL.Image.fromarray(grain).save(photograph := BytesIO(), format, **options)
    assert 8_000_000 < photograph.tell() < limits.IMAGE_BYTES

    image = checked_image(photograph.getvalue())

    width, height = opened(image).size
    assert (len(image.content) <= PHONE_BYTES, image.media_type, min(width, height) > 1000) == (
        True,
        "image/jpeg",
        True,
    )
    assert width / height == pytest.approx(shown, abs=0.01)
    assert checked_image(image.content).content == image.content


@pytest.mark.parametrize(("format", "mode"), [("PNG", "1"), ("PNG", "I;16"), ("PNG", "RGBA"), ("GIF", "P")])
def test_a_long_strip_keeps_its_format_and_most_of_its_length(format, mode):
    PIL.Image.new(mode, (8000, 500)).save(strip := BytesIO(), format)
    scaled = opened(checked_image(strip.getvalue()))

    assert (scaled.format, scaled.size) == (format, (6928, 433))


def test_too_many_bytes_are_refused():
    with pytest.raises(Refused, match="at most 10 MB"):
        checked_image(picture() + bytes(limits.IMAGE_BYTES))


@pytest.mark.parametrize("side", [8000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    content = picture("GIF")
    with pytest.raises(Refused, match="at most 50 million pixels"):
        checked_image(content[:6] + side.to_bytes(2, "little") * 2 + content[10:])

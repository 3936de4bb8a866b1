"""Pictures as cameras, scanners and editors write them."""

import io
import struct

import pytest
from PIL import Image, ImageCms

from characters.portraits.making import is_portrait, make_portrait
from engine.refusal import Refusal
from tests.characters.portraits.test_portraits import picture
from tests.server import ROOT

PICTURES = ROOT / "tests" / "pictures"
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
RED_FOR_BLUE = SRGB.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def portrait_of(data):
    portrait = make_portrait(data)
    assert is_portrait(portrait)
    return Image.open(io.BytesIO(portrait))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def near(*colour):
    return pytest.approx(colour, abs=6)


def test_a_rotated_photo_with_an_odd_tag_is_turned_upright():
    file = PICTURES / "exif-xres-ascii.jpg"
    portrait = portrait_of(file.read_bytes())
    with Image.open(file) as photo:
        upright = photo.transpose(Image.Transpose.ROTATE_270).resize((300, 400))
    assert portrait.size == (300, 400)
    for corner in ((20, 20), (280, 20), (20, 380), (280, 380)):
        assert portrait.getpixel(corner) == near(*upright.getpixel(corner))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_tags_that_cannot_be_read_are_ignored(kind):
    assert portrait_of(picture(kind, (40, 20), exif=b"Exif\0\0no tags at all")).size == (40, 20)


def test_a_16_bit_grey_keeps_its_shades():
    file = PICTURES / "gray16.png"
    portrait = portrait_of(file.read_bytes())
    with Image.open(file) as scan:
        for at in (50, 200, 350):
            grey = scan.getpixel((at * 512 // 400,) * 2) / 257
            assert portrait.getpixel((at, at)) == near(grey, grey, grey)


@pytest.mark.parametrize(("mode", "clear", "solid"), [("I;16", 0x8000, 0x8001), ("L", 127, 128)])
def test_a_grey_that_stands_for_clear_stays_clear(mode, clear, solid):
    image = Image.new(mode, (40, 20), clear)
    image.paste(Image.new(mode, (20, 20), solid), (20, 0))
    portrait = portrait_of(saved(image, transparency=clear))
    assert (portrait.getpixel((5, 5))[3], portrait.getpixel((35, 5))) == (0, near(128, 128, 128, 255))


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB")])
def test_colours_are_converted_from_the_pictures_profile(kind, mode):
    portrait = portrait_of(picture(kind, mode=mode, icc_profile=RED_FOR_BLUE))
    assert portrait.getpixel((20, 20))[:3] == near(0, 0, 255) and not portrait.info.get("icc_profile")


def test_greys_are_converted_from_theirs():
    linear = b"curv" + struct.pack(">II", 0, 0)
    body = struct.pack(">I4sII", 1, b"kTRC", 144, len(linear)) + linear
    profile = struct.pack(">I", 128 + len(body)) + SRGB[4:128].replace(b"RGB ", b"GRAY") + body
    portrait = portrait_of(saved(Image.new("L", (20, 20), 128), icc_profile=profile))
    assert portrait.getpixel((5, 5)) == near(188, 188, 188)


@pytest.mark.parametrize(("mode", "profile"), [("RGB", b"broken"), ("CMYK", RED_FOR_BLUE)], ids=["broken", "unfit"])
def test_a_profile_that_cannot_be_used_is_ignored(mode, profile):
    assert portrait_of(picture(mode=mode, icc_profile=profile)).getpixel((20, 20)) == near(255, 0, 0)


@pytest.mark.parametrize(("size", "small"), [((2403, 1601), (400, 267)), ((9000, 2), (400, 1)), ((1, 1), (1, 1))])
def test_a_picture_of_any_shape_is_whole(size, small):
    portrait = portrait_of(saved(Image.new("RGB", size, "white")))
    assert portrait.size == small and portrait.convert("L").getextrema()[0] > 245


@pytest.mark.parametrize(
    ("kind", "side", "options", "millions"),
    [("WEBP", 2300, {"lossless": True, "method": 0}, 5), ("JPEG", 4001, {"progressive": True}, 16)],
)
def test_kinds_that_take_more_memory_to_decode_have_fewer_pixels(kind, side, options, millions):
    with pytest.raises(Refusal, match=f"more than {millions} million pixels"):
        make_portrait(saved(Image.new("L", (side, side)), kind, **options))


def test_a_picture_that_is_one_long_line_is_refused():
    with pytest.raises(Refusal, match="more than 65,535 pixels long"):
        make_portrait(saved(Image.new("L", (1, 70_000))))

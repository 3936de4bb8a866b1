"""Reads a picture as a browser would show it, in little memory."""

import io
import math
import struct
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from PIL import ExifTags, Image, ImageCms, ImageOps

from engine.refusal import Refusal

# Each takes about as much memory: a plain JPEG is decoded at a fraction of its size, and a WebP is held five times.
MOST_PIXELS = 16_000_000
MOST_JPEG_PIXELS = 64_000_000
MOST_WEBP_PIXELS = 5_000_000
LONGEST_SIDE = 65_535

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_NOT_A_PICTURE = "That is not a picture that Scarbook can read. Use a JPEG, PNG, WebP or GIF."
_GREYS = ("1", "L", "LA", "I;16")
_STRIPS = 20
# Pictures that arrive together take turns, and each uses the memory that the last gave back to this thread.
_READER = ThreadPoolExecutor(1, "pictures")


def read_picture(picture: bytes, side: int) -> Image.Image:
    """Returns its bare pixels: upright, in sRGB, and no more than `side` each way."""
    try:
        return _READER.submit(_read, picture, side).result()
    except Image.DecompressionBombError:
        raise _too_many_pixels(MOST_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(_NOT_A_PICTURE, field="picture") from None


def _read(picture: bytes, side: int) -> Image.Image:
    with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(picture), formats=_FORMATS) as image:
        if image.width * image.height > (most := _most_pixels(image)):
            raise _too_many_pixels(most)
        if max(image.size) > LONGEST_SIDE:
            raise Refusal(f"That picture is more than {LONGEST_SIDE:,} pixels long. Crop it first.", field="picture")
        width, height = (math.ceil(each * side / max(image.size)) for each in image.size)
        image.draft(None, (width, height))
        small = _shrunk(image, side)
        small = _in_srgb(small, image.info.get("icc_profile"))
        small.info.clear()
        # Pillow writes all the tags anew as it turns a picture, and one odd tag would stop it.
        small.getexif()[ExifTags.Base.Orientation] = _orientation(image)
        return ImageOps.exif_transpose(small)


def _most_pixels(image: Image.Image) -> int:
    if image.format in ("JPEG", "MPO") and not image.info.get("progressive"):
        return MOST_JPEG_PIXELS
    return MOST_WEBP_PIXELS if image.format == "WEBP" else MOST_PIXELS


def _too_many_pixels(most: int) -> Refusal:
    return Refusal(f"That picture has more than {most // 10**6} million pixels. Scale it down first.", field="picture")


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    """Works strip by strip, since each conversion of the whole would be another copy of it."""
    mode = "L" if image.mode in _GREYS else "RGB"
    if image.has_transparency_data:
        mode += "A"
    elif image.mode == "CMYK":
        mode = "CMYK"
    factor = max(max(image.size) // (2 * side), 1)
    small = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = math.ceil(small.height / _STRIPS) * factor
    for top in range(0, image.height, rows):
        strip = _in_8_bits(image.crop((0, top, image.width, min(top + rows, image.height))))
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    small.thumbnail((side, side), Image.Resampling.LANCZOS)
    return small


def _in_8_bits(image: Image.Image) -> Image.Image:
    """Pillow's own conversion makes white of every grey above 255."""
    if image.mode != "I;16":
        return image
    deep, clear, greys = image.convert("I"), image.info.get("transparency"), range(2**16)
    shade = deep.point([grey >> 8 for grey in greys], "L")
    alpha = deep.point([0 if grey == clear else 255 for grey in greys], "L")
    return Image.merge("LA", (shade, alpha))


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        # A browser, too, ignores a profile that is broken or is for another kind of picture.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            colours = ImageCms.profileToProfile(colours, io.BytesIO(profile), srgb, outputMode="RGB") or colours
    colours = colours.convert("RGB")
    if image.mode.endswith("A"):
        colours.putalpha(image.getchannel("A"))
    return colours


def _orientation(image: Image.Image) -> object:
    try:
        return image.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, ValueError, struct.error):
        # The pixels are sound even if the tags are not.
        return 1

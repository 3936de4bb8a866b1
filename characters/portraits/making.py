"""Makes a portrait of whatever picture someone has.

Pillow is loaded on first use: most servers never need it, and it would add to their memory.
"""

import io
import warnings

from engine.refusal import Refusal

LARGEST_PICTURE = 15_000_000
SIDE = 400
# Of a portrait, which is far smaller still.
LARGEST_PORTRAIT = 500_000


def make_portrait(picture: bytes) -> bytes:
    """Returns a small WebP that is upright, and holds nothing but its pixels."""
    from characters.portraits.pictures import read_picture

    if len(picture) > LARGEST_PICTURE:
        raise Refusal(f"A picture can have at most {LARGEST_PICTURE // 10**6} MB.", field="picture")
    portrait = io.BytesIO()
    read_picture(picture, SIDE).save(portrait, "WEBP", quality=80)
    return portrait.getvalue()


def is_portrait(data: bytes) -> bool:
    """For one that comes in an archive. It is kept as it is, since each new encoding would blur it."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["WEBP"]) as image:
            has_metadata = any(image.info.get(name) for name in ("exif", "xmp"))
            return max(image.size) <= SIDE and not has_metadata and image.load() is not None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return False

"""Portraits: what is made of a picture, and who may see it."""

import io
import struct
import zlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from campaign.links import standing_link
from characters.portraits.making import LARGEST_PICTURE, is_portrait, make_portrait
from engine.refusal import Refusal
from scarbook.archive.reading import read_archive
from scarbook.archive.writing import write_archive
from tests.archives import import_archive


def picture(kind="JPEG", size=(1200, 800), mode="RGB", **options):
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", size, "red")
    image.paste("blue", (size[0] // 2, 0, *size))
    file = io.BytesIO()
    image.convert(mode).save(file, kind, **options)
    return file.getvalue()


def png_that_claims(width, height):
    data = picture("PNG", (2, 2))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def upload(game, client, who, data):
    return client.post(game.url("set-portrait", who), {"picture": SimpleUploadedFile("me.jpg", data)})


def test_a_phones_photo_is_turned_upright_scaled_down_and_stripped():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Maker of my phone"})
    portrait = make_portrait(picture(exif=exif, comment="At home", xmp=b"<where/>"))
    image = Image.open(io.BytesIO(portrait))
    assert (image.size, dict(image.getexif())) == ((267, 400), {})
    assert image.getpixel((130, 20))[0] > 200 and image.getpixel((130, 380))[2] > 200
    assert not any(word in portrait for word in (b"Maker", b"home", b"where")) and is_portrait(portrait)


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "RGBA"), ("GIF", "P"), ("JPEG", "CMYK"), ("WEBP", "RGB")])
def test_the_usual_kinds_of_picture_are_read(kind, mode):
    assert Image.open(io.BytesIO(make_portrait(picture(kind, (40, 20), mode)))).size == (40, 20)


def test_what_is_no_picture_or_too_large_is_refused_before_it_is_decoded():
    causes = {
        b"<svg onload='alert(1)'/>": "not a picture",
        picture()[:900]: "not a picture",
        png_that_claims(5000, 5000): "more than 16 million pixels",
        png_that_claims(90_000, 90_000): "more than 16 million pixels",
        bytes(LARGEST_PICTURE + 1): "at most 15 MB",
    }
    for data, cause in causes.items():
        with pytest.raises(Refusal, match=cause):
            make_portrait(data)


def test_a_portrait_is_as_secret_as_its_characters_name(game):
    gm, korg, screen = game.client(), game.client("Korg"), standing_link(game.campaign, "screen")
    assert upload(game, korg, "Nayair", picture()).status_code == 403
    assert [upload(game, client, who, picture()).status_code for client, who in ((korg, "Korg"), (gm, "Oumen"))] == [
        302,
        302,
    ]

    def seen(who):
        answers = korg.get(game.url("portrait", who)), Client().get(f"{screen}portraits/{game.ids[who]}.webp")
        return [each.status_code for each in answers]

    assert (seen("Korg"), seen("Oumen")) == ([200, 200], [404, 404])
    game.do("start", initiative={"Korg": 1, "Oumen": 2})
    assert seen("Oumen") == [200, 200]
    assert korg.get(game.fight.get_absolute_url()).text.count("portrait.webp") == 2
    assert Client().get(screen).text.count(f"{screen}portraits/") == 2
    game.character("Oumen").hide(True, by=game.gm)
    assert seen("Oumen") == [404, 404]
    assert gm.get(game.url("portrait", "Oumen"))["Cache-Control"] == "private, max-age=31536000, immutable"


def test_a_bad_picture_leaves_the_old_one_and_remove_takes_it_away(game):
    korg = game.client("Korg")
    upload(game, korg, "Korg", picture())
    assert "not a picture" in upload(game, korg, "Korg", b"hello").text
    assert korg.get(game.url("portrait", "Korg")).status_code == 200
    korg.post(game.url("set-portrait", "Korg"), {"remove": 1})
    assert korg.get(game.url("portrait", "Korg")).status_code == 404
    assert "portrait.webp" not in korg.get(game.url("sheet", "Korg")).text


def test_an_archive_keeps_a_portrait_and_takes_no_other_file_for_one(game):
    upload(game, game.client(), "Korg", picture())
    archive = write_archive(game.campaign)
    korg = import_archive(archive).campaign.characters.get(name="Korg")
    assert (bytes(korg.portrait.image), korg.portrait_version) == (
        make_portrait(picture()),
        game.character("Korg").portrait_version,
    )
    with pytest.raises(Refusal, match="its portrait is not"):
        read_archive(archive.replace(b'"portrait": "Ukl', b'"portrait": "AAA'))

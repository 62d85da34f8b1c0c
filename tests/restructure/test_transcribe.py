import io

import pytest
from PIL import Image, ImageDraw

from ingest.core.errors import PermanentError
from ingest.core.prompts import Reply
from ingest.restructure.tiles import tiles_of
from ingest.restructure.transcribe import join_tiles, transcribe


def saved(picture, kind="PNG"):
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


def test_a_tall_picture_is_cut_between_its_lines_and_keeps_its_width():
    picture = Image.new("L", (750, 4000), "white")
    for top in range(0, 4000, 50):
        ImageDraw.Draw(picture).rectangle((100, top + 10, 600, top + 40), "black")
    tiles = [Image.open(io.BytesIO(tile.data)).convert("L") for tile in tiles_of(saved(picture))]
    assert sum(tile.height for tile in tiles) == 4000 and len(tiles) > 3
    assert all(t.width == 750 and t.height <= 1200 and t.getpixel((300, t.height - 1)) > 200 for t in tiles)


def test_a_small_picture_is_not_read_and_other_formats_are_converted():
    assert tiles_of(saved(Image.new("RGB", (300, 300)))) == []
    [tile] = tiles_of(saved(Image.new("RGBA", (500, 300)), "WEBP"))
    assert tile.media_type == "image/jpeg" and min(Image.open(io.BytesIO(tile.data)).getpixel((9, 9))) > 150


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"<html>Forbidden</html>", "damaged"),
        (saved(Image.effect_noise((500, 500), 50))[:900], "damaged"),
        (saved(Image.new("1", (8000, 8000))), "million pixels"),
    ],
    ids=["html", "cut off", "huge"],
)
def test_what_cannot_be_read_is_refused(data, why):
    with pytest.raises(PermanentError, match=why):
        tiles_of(data)


@pytest.mark.parametrize(
    ("reply", "text"),
    [("No text.", ""), ("```markdown\n# Sizes\n[S](https://x.test) 55\n```", "Sizes\nS 55")],
)
@pytest.mark.anyio
async def test_a_transcript_stays_text(reply, text):
    async def ask(prompt):
        return Reply(reply)

    [tile] = tiles_of(saved(Image.new("RGB", (500, 300))))
    assert (await transcribe(tile, models=["small"], ask=ask)).value == text


def test_a_table_that_two_tiles_share_keeps_its_one_header():
    first, second = "| Size | kg |\n| --- | --- |\n| 55 | 30 |", "| 65 | 40 |\n| --- | --- |\n| 75 | 50 |"
    assert join_tiles([first, "", second, "Note"]) == f"{first}\n| 65 | 40 |\n| 75 | 50 |\n\nNote"

"""Makes a picture fit for a model, which scales each image down to a fixed number of tokens."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps

from ingest.core.errors import PermanentError
from ingest.core.prompts import Image
from ingest.core.text import Picture

MOST_PIXELS = 60_000_000
MOST_TILES = 30
_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP")
_SENT_AS_THEY_ARE = {"PNG": "image/png", "JPEG": "image/jpeg"}
_LARGEST_SENT_AS_IT_IS = 3 * 2**20
_WIDEST = 2048
_TALLEST_SHAPE = 1.6
"""The most that a tile's height may be, as a multiple of its width. A sheet of A4 or Letter stays whole."""
_LEAST_TILE_HEIGHT = 1200


def tiles_of(data: bytes) -> list[Image]:
    """The picture's tiles from top to bottom, or none if it is small. Raises PermanentError if unreadable."""
    try:
        with Pillow.open(io.BytesIO(data), formats=_FORMATS) as picture:
            return _tiles(picture, data)
    except Pillow.DecompressionBombError:
        raise _too_large() from None
    except (OSError, ValueError, SyntaxError):
        raise PermanentError(f"it is damaged, or none of {', '.join(_FORMATS)}. Export it again") from None


def _tiles(picture: Pillow.Image, data: bytes) -> list[Image]:
    width, height = picture.size
    if not Picture(width=width, height=height).may_be_large:
        return []
    if width * height > MOST_PIXELS:
        raise _too_large()
    media_type = _SENT_AS_THEY_ARE.get(picture.format or "")
    picture.load()
    is_plain = not (picture.has_transparency_data or picture.getexif())
    fits = width <= _WIDEST and height <= _tile_height(width) and len(data) <= _LARGEST_SENT_AS_IT_IS
    if media_type and is_plain and fits:
        return [Image(data, media_type)]
    flat = _flattened(ImageOps.exif_transpose(picture))
    flat.thumbnail((_WIDEST, flat.height))
    bands = list(_bands(flat))
    if len(bands) > MOST_TILES:
        raise PermanentError(f"it is too tall to be read in {MOST_TILES} pieces. Split it")
    return [_encoded(flat.crop((0, top, flat.width, bottom))) for top, bottom in bands]


def _too_large() -> PermanentError:
    return PermanentError(f"it has over {MOST_PIXELS // 10**6} million pixels. Publish a smaller one")


def _tile_height(width: int) -> int:
    return max(round(width * _TALLEST_SHAPE), _LEAST_TILE_HEIGHT)


def _flattened(picture: Pillow.Image) -> Pillow.Image:
    """Replaces transparency with light grey, on which both black and white letters show."""
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    flat, layer = Pillow.new("RGB", picture.size, "silver"), picture.convert("RGBA")
    flat.paste(layer, mask=layer)
    return flat


def _bands(picture: Pillow.Image) -> Iterator[tuple[int, int]]:
    """The top and bottom of each tile. It ends in the emptiest rows of its last third, so no text is cut."""
    most, top = _tile_height(picture.width), 0
    while picture.height - top > most:
        start = top + most * 2 // 3
        rows = np.asarray(picture.crop((0, start, picture.width, top + most)).convert("L"), dtype=np.int16)
        edges = np.abs(np.diff(rows, axis=1)).sum(axis=1)
        bottom = start + 4 + int(np.convolve(edges, np.ones(9), "valid").argmin())
        yield top, bottom
        top = bottom
    yield top, picture.height


def _encoded(tile: Pillow.Image) -> Image:
    file = io.BytesIO()
    tile.save(file, "JPEG", quality=92, subsampling=0)
    return Image(file.getvalue(), "image/jpeg")

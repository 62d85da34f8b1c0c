"""A stand-in for an embedding model."""

import re
import zlib


def word_vector(text, width):
    """Texts that share words lie close together. Like a real shortened vector, it is not unit length."""
    vector = [0.001] * width
    for word in set(re.findall(r"[a-z0-9]+|\w", text.lower())):
        vector[zlib.crc32(word.encode()) % width] += 0.5
    return vector

"""Carrying an uploaded file in its preview page, so that the server keeps nothing of it before the import."""

import base64
import zlib

from django.conf import settings

from quizzes import limits


def pack(content: bytes) -> str:
    """Encode a file for a hidden field, or give an empty text if it would not fit beside the other fields."""
    packed = base64.urlsafe_b64encode(zlib.compress(content, 3)).decode()
    return packed if len(packed) < 0.8 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE else ""


def unpack(packed: str) -> bytes | None:
    """Decode the file that the page carried, or give None if it is damaged or too large."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed), limits.UPLOAD_BYTES + 1)
    except (ValueError, zlib.error):
        return None
    return content if unpacker.eof else None

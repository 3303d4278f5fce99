"""Between preview and import a file is held by the organiser's own page, so the server keeps nothing of it."""

import base64
import zlib

from django.conf import settings

from quizzes import limits


def pack(content: bytes) -> str:
    """Empty if it would not fit in a form beside the other fields. The file is then asked for again."""
    packed = base64.urlsafe_b64encode(zlib.compress(content, 3)).decode()
    return packed if len(packed) < 0.8 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE else ""


def unpack(packed: str) -> bytes | None:
    """None unless it is whole and within the limit on uploads."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed), limits.UPLOAD_BYTES + 1)
    except (ValueError, zlib.error):
        return None
    return content if unpacker.eof else None

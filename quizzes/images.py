"""Checking that an upload really is a picture, and taking out what it says about where and when it was made."""

from hashlib import sha256
from io import BytesIO
from typing import Any

import PIL.Image
from django.utils.translation import gettext as _
from PIL import ImageOps, ImageSequence

from quizzes import limits
from quizzes.errors import Refused
from quizzes.models import Image

MEDIA_TYPES = {"PNG": "image/png", "JPEG": "image/jpeg", "GIF": "image/gif", "WEBP": "image/webp"}
QUALITY = 90
MOST_FRAMES = 1000

# What Pillow reports about how to draw a picture. Anything else is metadata.
_DRAWING = {
    *("adobe", "adobe_transform", "aspect", "background", "bbox", "blend", "chromaticity", "default_image"),
    *("disposal", "dpi", "duration", "extension", "gamma", "icc_profile", "interlace", "jfif", "jfif_density"),
    *("jfif_unit", "jfif_version", "loop", "progression", "progressive", "srgb", "timestamp", "transparency"),
    "version",
}
_DRAWING_SEGMENTS = (b"JFIF", b"ICC_PROFILE", b"Adobe")


def checked_image(content: bytes) -> Image:
    """An unsaved image. One without metadata keeps its bytes, so a second pass changes nothing."""
    _check_size(content)
    try:
        with PIL.Image.open(BytesIO(content), formats=list(MEDIA_TYPES)) as picture:
            # A phone's JPEG may hold further pictures, such as a depth map, and is then called MPO.
            format = picture.format if picture.format in MEDIA_TYPES else "JPEG"
            frames = _frames(picture, animated=format != "JPEG")
            if _has_metadata(picture, frames, content) or not _ends_with_picture(format, content):
                content = _redrawn(frames, format)
    except Refused:
        raise
    except PIL.Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception:  # the decoders' errors share no base class
        raise Refused(_("This is not a PNG, JPEG, GIF or WebP image, or it is damaged."), "image") from None
    _check_size(content)
    return Image(digest=sha256(content).hexdigest(), media_type=MEDIA_TYPES[format], content=content)


def _check_size(content: bytes) -> None:
    if len(content) > limits.IMAGE_BYTES:
        raise Refused(
            _("An image can be at most %(most)d MB.") % {"most": limits.IMAGE_BYTES // limits.MEGABYTE}, "image"
        )


def _too_many_pixels() -> Refused:
    message = _("An image can have at most %(most)d million pixels and %(frames)d frames. Make it smaller.")
    return Refused(message % {"most": limits.IMAGE_PIXELS // 10**6, "frames": MOST_FRAMES}, "image")


def _frames(picture: PIL.Image.Image, *, animated: bool) -> list[PIL.Image.Image]:
    """Decoded, which shows that the file is whole. Pixels are counted first."""
    frames: list[PIL.Image.Image] = []
    for frame in ImageSequence.Iterator(picture) if animated else [picture]:
        if (len(frames) + 1) * frame.width * frame.height > limits.IMAGE_PIXELS or len(frames) == MOST_FRAMES:
            raise _too_many_pixels()
        frames.append(frame.copy())
    return frames


def _has_metadata(picture: PIL.Image.Image, frames: list[PIL.Image.Image], content: bytes) -> bool:
    return (
        any(frame.info.keys() - _DRAWING for frame in frames)
        or any(not data.startswith(_DRAWING_SEGMENTS) for _name, data in getattr(picture, "applist", []))
        or bool(getattr(picture, "private_chunks", None))
        or b"<x:xmpmeta" in content  # in a GIF, Pillow does not report it
    )


def _ends_with_picture(format: str, content: bytes) -> bool:
    """Phones append a video clip to a photo, and some editors leave the uncropped picture after the cropped one."""
    if format == "WEBP":
        return int.from_bytes(content[4:8], "little") + 8 == len(content)
    if format == "GIF":
        return content.endswith(b"\0;")
    end, start = (b"IEND\xaeB`\x82", 0) if format == "PNG" else (b"\xff\xd9", content.find(b"\xff\xda"))
    return content.find(end, start) + len(end) == len(content)


def _redrawn(frames: list[PIL.Image.Image], format: str) -> bytes:
    options: dict[str, Any] = {"quality": QUALITY}
    options |= {name: frames[0].info[name] for name in ("icc_profile", "loop") if name in frames[0].info}
    if len(frames) > 1:
        durations = [frame.info.get("duration", 0) for frame in frames]
        options |= {"save_all": True, "append_images": frames[1:], "duration": durations}
    for frame in frames:
        ImageOps.exif_transpose(frame, in_place=True)
        frame.info = {name: value for name, value in frame.info.items() if name == "transparency"}
    frames[0].save(output := BytesIO(), format, **options)
    return output.getvalue()

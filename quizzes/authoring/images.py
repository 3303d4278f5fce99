"""Checking that an upload is a picture, scaling it for a phone, and taking out where and when it was made."""

import math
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
# Counted over the whole frame, so that a long rhythm strip keeps its detail.
PHONE_PIXELS = 3_000_000
PHONE_BYTES = 2 * limits.MEGABYTE
SHRINK = 0.8

# What Pillow reports about how to draw a picture. Anything else is metadata.
_DRAWING = {
    *("adobe", "adobe_transform", "aspect", "background", "bbox", "blend", "chromaticity", "default_image"),
    *("disposal", "dpi", "duration", "extension", "gamma", "icc_profile", "interlace", "jfif", "jfif_density"),
    *("jfif_unit", "jfif_version", "loop", "progression", "progressive", "srgb", "timestamp", "transparency"),
    "version",
}
_DRAWING_SEGMENTS = (b"JFIF", b"ICC_PROFILE", b"Adobe")


def checked_image(content: bytes) -> Image:
    """Check an upload and make an unsaved image of it. A small one without metadata keeps its bytes."""
    if len(content) > limits.IMAGE_BYTES:
        message = _("An image can be at most %(most)d MB.")
        raise Refused(message % {"most": limits.IMAGE_BYTES // limits.MEGABYTE}, "image")
    try:
        with PIL.Image.open(BytesIO(content), formats=list(MEDIA_TYPES)) as picture:
            # A phone's JPEG may hold further pictures, such as a depth map, and is then called MPO.
            format = picture.format if picture.format in MEDIA_TYPES else "JPEG"
            frames = _frames(picture, animated=format != "JPEG")
            is_clean = not _has_metadata(picture, frames, content) and _ends_with_picture(format, content)
            if not (is_clean and _suits_a_phone(frames, content)):
                format, content = _redrawn_for_a_phone(frames, format)
    except Refused:
        raise
    except PIL.Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except Exception:  # the decoders' errors share no base class
        raise Refused(_("This is not a PNG, JPEG, GIF or WebP image, or it is damaged."), "image") from None
    return Image(digest=sha256(content).hexdigest(), media_type=MEDIA_TYPES[format], content=content)


def _too_many_pixels() -> Refused:
    message = _("An image can have at most %(most)d million pixels and %(frames)d frames. Make it smaller.")
    return Refused(message % {"most": limits.IMAGE_PIXELS // 10**6, "frames": MOST_FRAMES}, "image")


def _frames(picture: PIL.Image.Image, *, animated: bool) -> list[PIL.Image.Image]:
    """Decode a picture's frames, which shows that the file is whole. Its pixels are counted first."""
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
    """Tell whether nothing follows the picture in its file, such as a phone's video clip or an uncropped copy."""
    if format == "WEBP":
        return int.from_bytes(content[4:8], "little") + 8 == len(content)
    if format == "GIF":
        return content.endswith(b"\0;")
    end, start = (b"IEND\xaeB`\x82", 0) if format == "PNG" else (b"\xff\xd9", content.find(b"\xff\xda"))
    return content.find(end, start) + len(end) == len(content)


def _suits_a_phone(frames: list[PIL.Image.Image], content: bytes) -> bool:
    most_bytes = PHONE_BYTES if len(frames) == 1 else limits.IMAGE_BYTES
    return len(content) <= most_bytes and math.prod(frames[0].size) <= PHONE_PIXELS


def _redrawn_for_a_phone(frames: list[PIL.Image.Image], format: str) -> tuple[str, bytes]:
    """Scale a picture down until it suits a phone, and give its format and bytes. A heavy photo becomes a JPEG."""
    scale = min(math.sqrt(PHONE_PIXELS / math.prod(frames[0].size)), 1)
    while True:
        scaled = [_scaled(frame, scale) for frame in frames]
        content = _redrawn(scaled, format)
        if _suits_a_phone(scaled, content):
            return format, content
        if format != "JPEG" and len(frames) == 1 and _is_opaque_photograph(frames[0]):
            format, frames = "JPEG", [frames[0].convert("L" if frames[0].mode == "L" else "RGB")]
        else:
            scale *= SHRINK


def _is_opaque_photograph(frame: PIL.Image.Image) -> bool:
    return frame.mode in ("L", "RGB", "RGBA") and frame.convert("RGBA").getchannel("A").getextrema() == (255, 255)


def _scaled(frame: PIL.Image.Image, scale: float) -> PIL.Image.Image:
    """Make a scaled copy. Pillow alone would drop pixels from a palette or two-tone picture, and so thin lines."""
    if scale < 1 and frame.mode in ("1", "P"):
        frame = frame.convert("L" if frame.mode == "1" else "RGBA")
    size = max(int(frame.width * scale), 1), max(int(frame.height * scale), 1)
    return frame.resize(size, PIL.Image.Resampling.LANCZOS)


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

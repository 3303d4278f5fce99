"""Turn a chart into SVG, PDF or PNG."""

import base64
import gc
import io
import threading
from itertools import count

from cachetools import LRUCache, cached

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.language import current_language, speaking

MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
PRINT_DPI = 300
CACHE_BYTES = 12 * 1024 * 1024
DRAWINGS_PER_FULL_COLLECTION = 20

_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_matplotlib_lock = threading.Lock()
_drawings = count(1)


def render(chart: Chart, file_format: str = "svg", *, narrow: bool = False) -> bytes:
    return _render(chart, file_format, narrow, current_language())


def data_url(chart: Chart, *, narrow: bool = False) -> str:
    """Give the figure itself as an address, for a page that has nowhere to fetch it from."""
    return as_address(MEDIA_TYPES["svg"], render(chart, narrow=narrow))


def as_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


@cached(LRUCache(CACHE_BYTES, getsizeof=len), condition=threading.Condition())
def _render(chart: Chart, file_format: str, narrow: bool, language: str) -> bytes:
    """Draw a chart. The cache is keyed on its whole content, so a stale figure cannot be served."""
    import matplotlib

    from analytics.figures.painter import paint

    with speaking(language):
        sheet = chart.sheet(narrow)
    output = io.BytesIO()
    with _matplotlib_lock, matplotlib.rc_context(theme.SETTINGS):
        figure = paint(sheet.marks, sheet.width, sheet.y)
        figure.savefig(output, format=file_format, dpi=PRINT_DPI, metadata=_UNDATED[file_format])
        del figure
        _free_figure()
    return output.getvalue()


def _free_figure() -> None:
    """Collect garbage, since a figure is a web of cycles that holds megabytes of pixels.

    A quick collection puts off Python's own full ones, so some must be full, or whatever survived it would stay.
    """
    gc.collect(1 if next(_drawings) % DRAWINGS_PER_FULL_COLLECTION else 2)

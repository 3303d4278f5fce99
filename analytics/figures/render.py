"""Turn a chart into SVG, PDF or PNG."""

import base64
import gc
import io
import threading
from functools import lru_cache

from analytics.figures import theme
from analytics.figures.chart import Chart
from analytics.language import current_language, speaking

MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png"}
PRINT_DPI = 300

_UNDATED: dict[str, dict[str, None]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_matplotlib_lock = threading.Lock()


def render(chart: Chart, file_format: str = "svg", *, narrow: bool = False) -> bytes:
    return _render(chart, file_format, narrow, current_language())


def data_url(chart: Chart, *, narrow: bool = False) -> str:
    """The figure itself as an address, for a page that has nowhere to fetch it from."""
    return as_address(MEDIA_TYPES["svg"], render(chart, narrow=narrow))


def as_address(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


@lru_cache(maxsize=256)
def _render(chart: Chart, file_format: str, narrow: bool, language: str) -> bytes:
    """Cached on the chart's whole content, so a stale figure cannot be served."""
    import matplotlib
    from matplotlib.figure import Figure

    output = io.BytesIO()
    with _matplotlib_lock, matplotlib.rc_context(theme.SETTINGS), speaking(language):
        figure = Figure(figsize=chart.size(narrow), layout="constrained")
        chart.draw(figure, narrow)
        figure.savefig(output, format=file_format, dpi=PRINT_DPI, metadata=_UNDATED[file_format])
    del figure
    gc.collect(1)  # a figure is a web of cycles that holds megabytes of pixels
    return output.getvalue()

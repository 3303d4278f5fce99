from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from quizzes import limits

Handler = Callable[[HttpRequest], HttpResponse]


def limit_uploads(get_response: Handler) -> Handler:
    """Refuse an oversized request from its header, before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limits.UPLOAD_BYTES:
            context = {"megabytes": limits.UPLOAD_BYTES // limits.MEGABYTE}
            return HttpResponse(render_to_string("errors/too_large.html", context), status=413)
        return get_response(request)

    return middleware

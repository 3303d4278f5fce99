from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from quizzes import limits

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


def limit_uploads(get_response: Handler) -> Handler:
    """Refuse an oversized request from its header, before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > limits.UPLOAD_BYTES:
            context = {"megabytes": limits.UPLOAD_BYTES // limits.MEGABYTE}
            return HttpResponse(render_to_string("errors/too_large.html", context), status=413)
        return get_response(request)

    return middleware

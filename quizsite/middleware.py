from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import is_valid_path

from quizzes import limits

Handler = Callable[[HttpRequest], HttpResponse]

PATHS_WITHOUT_ACCOUNTS = ("/r/", "/i/", "/f/", "/figures/", "/images/", "/health")


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


def without_accounts(get_response: Handler) -> Handler:
    """Respondents' pages skip the rest of the middleware, so they never touch a session. They check CSRF themselves."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith(PATHS_WITHOUT_ACCOUNTS) or not (match := is_valid_path(request.path_info)):
            return get_response(request)
        request.get_host()  # refuses an address that this site does not serve
        request.resolver_match = match
        return match.func(request, **match.kwargs)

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

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_protect

from quizsite import routes
from quizzes import limits

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", settings.CONTENT_SECURITY_POLICY)
        return response

    return middleware


def without_accounts(get_response: Handler) -> Handler:
    """Serve respondents' pages without the rest of the middleware, so that they never touch a session.

    Each view is given CSRF protection here, and as anywhere else only `csrf_exempt` takes it away.
    """
    urls = routes.Routes({url: [url] for url in routes.WITHOUT_ACCOUNTS})
    protected = {url: csrf_protect(url.callback) for url in routes.WITHOUT_ACCOUNTS}

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (url := urls.find(request.path_info)) or not (match := url.resolve(request.path_info[1:])):
            return get_response(request)
        request.get_host()  # refuses an address that this site does not serve
        request.resolver_match = match
        return protected[url](request, **match.kwargs)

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

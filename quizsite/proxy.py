from django.http import HttpRequest


def forwarded_address(request: HttpRequest) -> str:
    """The last address in X-Forwarded-For is the one that our own proxy saw; a visitor can forge the others."""
    return request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip() or request.META["REMOTE_ADDR"]

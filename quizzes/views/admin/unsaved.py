"""Giving back what was typed into a form that can no longer be saved."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache

_NOT_TYPED = re.compile(
    r"csrfmiddlewaretoken|page_token|seen|drawn_for|kept_image|quiz|confirmed|first|second|notice|type|language"
    r"|option-\d+-(id|place)"
)


def typed_in(request: HttpRequest) -> list[tuple[str, str]]:
    """Each filled field of a posted form, under a readable form of its name."""
    return [
        (str(capfirst(re.sub("[-_]", " ", name))), text)
        for name in request.POST
        if not _NOT_TYPED.fullmatch(name) and (text := request.POST.get(name, "").strip())
    ]


def gone_page(request: HttpRequest) -> HttpResponse:
    """The same whether the thing was deleted or is someone else's."""
    return render(request, "admin/unsaved.html", {"typed": typed_in(request)}, status=404)


@never_cache
def logged_out_page(request: HttpRequest) -> HttpResponse:
    return render(request, "admin/unsaved.html", {"typed": typed_in(request), "logged_out": True}, status=403)

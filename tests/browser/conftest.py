import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.support import DESKTOP, PHONE
from tests.support import require


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    return require(path, "Chromium is not on the PATH")


@pytest.fixture(scope="package")
def browser(chromium):
    # Playwright keeps an event loop in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser, live_server, transactional_db, settings):
    """Opens a page in a browser of its own. A script error or a breach of the CSP fails the test."""
    settings.PUBLIC_URL = live_server.url
    contexts, faults = [], []

    def open_page(viewport=DESKTOP, within=browser, **options):
        contexts.append(within.new_context(viewport=viewport, base_url=live_server.url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(new_page):
    return new_page(PHONE)


@pytest.fixture
def organiser(new_page, owner):
    """A desktop page, logged in as the owner."""
    page = new_page()
    page.goto("/admin/")
    page.fill("[name=username]", "owner")
    page.fill("[name=password]", "owner-password")
    page.press("[name=password]", "Enter")
    page.wait_for_url("/admin/")
    return page

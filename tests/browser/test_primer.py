import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP, PHONE, check_page


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_primer_is_accessible_and_its_contents_lead_to_each_section(new_page, viewport):
    page = new_page(viewport)
    page.goto("/primer/")
    check_page(page, "primer")
    page.get_by_role("link", name="Likelihood ratios").click()
    expect(page.get_by_role("heading", name="Likelihood ratios")).to_be_in_viewport()

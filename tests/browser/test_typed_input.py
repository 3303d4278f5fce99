"""Parameters as a real browser sends them."""

from playwright.sync_api import expect

from tests.browser.support import check_page


def test_a_list_with_a_menu_can_be_edited(phone):
    phone.goto("/calculators/fitted_belief/")
    before = phone.locator("#headline").text_content()
    phone.locator("[name=threshold]").fill("70")
    expect(phone.locator("#headline")).not_to_have_text(before)
    expect(phone.locator("#headline")).to_contain_text("%")
    expect(phone.locator(".problem")).to_have_count(0)
    check_page(phone, "calculator-rows-with-a-menu")


def test_blank_events_are_asked_for(phone):
    phone.goto("/calculators/two_arm/")
    phone.get_by_label("Non-inferiority margin").fill("")
    phone.get_by_label("Events in arm B").fill("")
    expect(phone.locator("form .problem")).to_contain_text("“Events in arm B” is needed.")
    check_page(phone, "calculator-blank-events")
    phone.set_viewport_size({"width": 1280, "height": 900})
    check_page(phone, "calculator-blank-events")

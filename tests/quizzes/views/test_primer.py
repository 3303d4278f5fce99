import html
import re

import pytest

from analytics.calculators import NAMES, calculator
from analytics.primer import EXAMPLES

pytestmark = pytest.mark.django_db


def test_every_link_to_the_primer_finds_its_section(client):
    page = client.get("/primer/").text
    sections = re.findall(r'<section class="question" id="([^"]+)"', page)
    assert sections == list(EXAMPLES) == re.findall(r'href="#([^"]+)"', page)
    assert {calculator(name).primer for name in NAMES} <= set(sections)


def test_the_prose_carries_the_computed_numbers(client):
    page = client.get("/primer/").text
    assert "hold only 85.5% of the probability" in page
    assert "likelihood ratio of 6. It takes a patient from 10% to 40%." in page
    assert not re.search(r"\w  \w|\w [.,]", page), "a placeholder came out empty"


@pytest.mark.parametrize("anchor", EXAMPLES)
def test_each_section_has_a_figure_and_opens_its_example_in_the_calculator(client, anchor):
    section = re.search(rf'id="{anchor}">(.*?)</section>', client.get("/primer/").text, re.DOTALL)[1]
    figure = client.get(re.search(r'<img src="([^"]+)"', section)[1])
    assert figure["Content-Type"] == "image/svg+xml"
    opened = client.get(html.unescape(re.search(r'href="(/calculators/[^"]+)"', section)[1]))
    example = EXAMPLES[anchor]
    assert opened.context["truth"].value == example.result.outputs[example.output]


def test_an_unknown_figure_is_not_found(client):
    assert client.get("/primer/figures/gamma.svg").status_code == 404

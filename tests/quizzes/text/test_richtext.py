import pytest

from quizzes.text.richtext import first_sentence_and_rest, placeholders_in, to_html, to_plain, unfilled_in_formulas


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**{n}** patients", "<strong>&lt;*50*&gt;</strong> patients"),
        (">15% of them", "<p>&gt;15% of them</p>"),
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("from $5,000 to $6,000", "from $5,000 to $6,000"),
        (r"$4% \times \frac{n}{2}$", "<mfrac><mrow><mi>n</mi>"),
        (r"$\frac$", r"<code>\frac</code>"),
        ("2*3*4 and (1-p)*(1-q)*2", "2*3*4 and (1-p)*(1-q)*2"),
        ("*either* CYP2C19*2 or CYP2C19*17", "<em>either</em> CYP2C19*2 or CYP2C19*17"),
        ("# Case", "<h3>Case</h3>"),
    ],
)
def test_prose_becomes_html(text, html):
    assert html in to_html(text, {"n": "<*50*>"})


@pytest.mark.parametrize(
    "text", ["[x](javascript:alert(1))", r"$\text{<img src=x onerror=y>}$", "![x](//example.org/x)"]
)
def test_prose_loads_and_runs_nothing(text):
    html = to_html(text)

    assert "<img" not in html
    assert 'href="javascript' not in html


def test_plain_text_and_placeholders_pass_over_markup():
    text = "Of *{n}* people,\nwhy $x^{a}$?\n\n- one\n- `{b}`"

    assert to_plain(text, {"n": "50"}) == "Of 50 people, why x^{a}? one {b}"
    assert placeholders_in(text) == ["n"]


@pytest.mark.parametrize(
    ("formula", "shown", "unfilled"),
    [
        ("(1-{risk})^{n}", "(1-4%)^{50}", []),
        (r"\frac{n}{2} \times {risk}", r"\frac{50}{2} \times 4%", []),
        ("0.96^{{n}}", "0.96^{50}", []),
        (r"p_{risk} = \text{risk} = {risk}", r"p_{risk} = \text{risk} = 4%", []),
        ("{cost}/{n}", r"\text{1,200}/50", []),
        ("0.96^{n}", "0.96^{n}", ["n"]),
        (r"\frac{risk}{n} x_{n}", r"\frac{risk}{n} x_{n}", ["risk", "n"]),
        (r"\{n\}", r"\{n\}", []),
    ],
)
def test_a_formula_is_filled_in_or_its_letters_are_named(formula, shown, unfilled):
    values = {"n": "50", "risk": "4%", "cost": "1,200"}

    assert (to_plain(f"${formula}$", values), unfilled_in_formulas(f"${formula}$", values)) == (shown, unfilled)
    assert "<math" in to_html(f"${formula}$", values)


@pytest.mark.parametrize(
    ("text", "first", "rest"),
    [
        ("The chance is only {truth}.\nMost are *false*.", "The chance is only 5.6%.", "Most are <em>false</em>."),
        ("No. It is the other way round. Look.", "No. It is the other way round.", "Look."),
        (
            "It was aspirin vs. Plavix, e.g. CAPRIE by J. Smith. So.",
            "It was aspirin vs. Plavix, e.g. CAPRIE by J. Smith.",
            "So.",
        ),
        ("One two *three four five. Six* seven. Eight.", "One two <em>three four five. Six</em> seven.", "Eight."),
        ("Most of it lies below one. “No” is wrong.", "Most of it lies below one.", "“No” is wrong."),
        ("Short\n\nNext", "Short", "Next"),
        ("", "", ""),
    ],
)
def test_prose_is_split_after_its_first_sentence(text, first, rest):
    parts = first_sentence_and_rest(text, {"truth": "5.6%"})
    assert [part.replace("<p>", "").replace("</p>", "").strip() for part in parts] == [first, rest]

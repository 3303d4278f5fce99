import io
import itertools
import zipfile
from types import SimpleNamespace

import docx
import pptx
import pytest
from bs4 import BeautifulSoup
from defusedxml import ElementTree
from PIL import Image, ImageChops

from analytics.figures.chart import Table
from analytics.figures.render import render
from analytics.writeup.document import Bullets, Document, Illustration, Listing, Paragraph, Section
from quizzes.exports import paging, slides, word
from quizzes.respond.simulation import simulate
from quizzes.rounds.actions import open_round
from tests.quizzes.exports.support import HOSTILE, document_of, exported
from tests.support import make_question, make_quiz


def blocks_of(document, kind):
    return [block for section in document.sections for block in section.blocks if isinstance(block, kind)]


def laid_out(module, *blocks):
    file, document = io.BytesIO(), Document("Title", "Subtitle", (Section("only", "Section", blocks),))
    module.write(SimpleNamespace(report=SimpleNamespace(document=document)), file)
    return file


def cells_of(table):
    return tuple(tuple(cell.text for cell in row.cells) for row in table.rows)


def all_text(slide):
    return [shape.text for shape in slide.placeholders]


def numbered_table(rows, columns):
    header, *body = (tuple(f"r{row}c{column}" for column in range(columns)) for row in range(rows + 1))
    return Table(header, tuple(body))


@pytest.fixture
def tall_chart(db):
    options = [{"label": f"Option {number}"} for number in range(40)]
    round = open_round(quiz=make_quiz(make_question("choice", options=options)), slug="tall", minimum_group=1)
    simulate(round=round, people={None: 5})
    return document_of(round).charts["question-q1"]


def test_word_holds_the_whole_report_in_real_styles(answered):
    document, file = document_of(answered), docx.Document(exported(answered, "docx"))
    charts = list(document.charts.values())
    tables = [each.table for each in (*blocks_of(document, Listing), *charts) if each.table.rows]

    def styled(*styles):
        return [paragraph.text for paragraph in file.paragraphs if paragraph.style.name in styles]

    assert styled("Title", "Subtitle") == [document.title, document.subtitle]
    assert styled("Heading 1") == [*(section.title for section in document.body), "Supplement"]
    assert styled("Heading 2") == [*(section.title for section in document.supplement), "The numbers in the figures"]
    assert styled("Normal", "Finding", "Note") == [block.text for block in blocks_of(document, Paragraph)]
    assert styled("List Bullet") == [item for block in blocks_of(document, Bullets) for item in block.items]
    assert styled("Caption") == [
        f"Figure {f'S{place}' if place else 1}. {chart.caption}" for place, chart in enumerate(charts)
    ]
    assert file.element.xpath("//wp:docPr/@descr") == [chart.alt for chart in charts]
    assert [cells_of(table) for table in file.tables] == [(table.header, *table.rows) for table in tables]
    assert len(file.element.xpath("//w:tr[1]/w:trPr/w:tblHeader")) == len(styled("Table Caption")) == len(tables)
    assert file.sections[0].footer._element.xpath("//w:instrText/text()") == ["PAGE"]
    assert (file.core_properties.title, file.core_properties.author) == (document.title, "Quizsite")


def test_word_sets_a_wide_table_in_parts_that_repeat_its_first_column():
    file = docx.Document(laid_out(word, Listing("Wide", numbered_table(1, 11))))
    assert [cells_of(table)[1] for table in file.tables] == [
        ("r1c0", "r1c1", "r1c2", "r1c3", "r1c4", "r1c5"),
        ("r1c0", "r1c6", "r1c7", "r1c8", "r1c9", "r1c10"),
    ]


def test_a_long_label_wraps_so_that_numbers_and_headings_need_not():
    table = Table(("Label", "Answered", "Right"), (("long " * 60, "7", "6 (32%; 15% to 54%)"),))
    widths = paging.column_widths(table, 6.5, 9, 0.1)
    assert sum(widths) == pytest.approx(6.5)
    # In 9-point Arial, bold “Answered” is 0.60 inches wide and the share 1.18.
    assert (0.70 < widths[1] < 0.8, 1.28 < widths[2] < 1.5) == (True, True)


def test_a_tall_figure_is_cut_without_losing_a_pixel(tall_chart):
    whole = Image.open(io.BytesIO(render(tall_chart, "png"))).convert("RGB")
    joined, top = Image.new("RGB", whole.size), 0
    for part in map(Image.open, paging.pictures(tall_chart, 3)):
        assert part.height <= 3 * 300
        joined.paste(part, (0, top))
        top += part.height
    assert (top, ImageChops.difference(whole, joined).getbbox()) == (whole.height, None)


def test_a_question_slide_has_its_finding_wording_and_figure(answered):
    document, deck = document_of(answered), pptx.Presentation(exported(answered, "pptx"))
    section = next(section for section in document.sections if section.name == "question-q1")
    (slide,) = (slide for slide in deck.slides if section.title in all_text(slide))
    (picture,) = (shape for shape in slide.shapes if hasattr(shape, "image"))
    wording, finding, detail = (block.text for block in section.blocks[:3])

    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9, abs=0.001)
    assert slide.shapes.title.text == finding
    assert wording in all_text(slide)
    assert detail in slide.notes_slide.notes_text_frame.text
    assert picture.width > 0.7 * deck.slide_width
    alts = [alt for slide in deck.slides for alt in slide.element.xpath("//p:pic//p:cNvPr/@descr")]
    assert alts == [chart.alt for chart in document.charts.values()]
    assert not {"Methods", "Results"} & {text for slide in deck.slides for text in all_text(slide)}


def test_no_shape_is_empty_overlaps_another_or_leaves_its_slide(mixed):
    deck = pptx.Presentation(exported(mixed, "pptx"))
    for slide in deck.slides:
        boxes = [(shape.left, shape.top, shape.left + shape.width, shape.top + shape.height) for shape in slide.shapes]
        assert all(all_text(slide))
        assert len({shape.shape_id for shape in slide.shapes}) == len(boxes)
        for left, top, right, bottom in boxes:
            assert 0 <= left < right <= deck.slide_width
            assert 0 <= top < bottom <= deck.slide_height
        for one, other in itertools.combinations(boxes, 2):
            assert min(one[2], other[2]) <= max(one[0], other[0]) or min(one[3], other[3]) <= max(one[1], other[1])


def test_text_too_long_for_a_slide_is_cut_short_and_whole_in_the_notes():
    wording = "A long vignette. " * 200 + "The end."
    slide = pptx.Presentation(laid_out(slides, Paragraph(wording), Paragraph("Found.", finding=True))).slides[1]
    shown = next(text for text in all_text(slide) if text.startswith("A long"))
    assert (shown[-1], len(shown) < 500) == ("…", True)
    assert wording in slide.notes_slide.notes_text_frame.text


def test_a_long_table_runs_on_under_its_header():
    table = numbered_table(20, 2)
    deck = pptx.Presentation(laid_out(slides, Listing("Long", table)))
    parts = [cells_of(shape.table) for slide in deck.slides for shape in slide.shapes if shape.has_table]
    assert [part[0] for part in parts] == [table.header] * 2
    assert parts[0][1:] + parts[1][1:] == table.rows


def test_a_long_list_stops_after_three_slides_and_says_so():
    deck = pptx.Presentation(laid_out(slides, Bullets(tuple(map(str, range(100))))))
    assert len(deck.slides) == 4
    assert "Part 3 of 3. The full report has more." in all_text(deck.slides[3])


def test_a_figure_too_tall_for_a_slide_gives_way_to_its_numbers(tall_chart):
    shapes = pptx.Presentation(laid_out(slides, Illustration("tall", tall_chart))).slides[1].shapes
    assert [cells_of(shape.table)[1] for shape in shapes if shape.has_table] == [tall_chart.table.rows[0]]


def test_documents_keep_hostile_text_as_text(hostile):
    page = BeautifulSoup(exported(hostile, "html"), "html.parser")
    paragraphs = {paragraph.text for paragraph in docx.Document(exported(hostile, "docx")).paragraphs}
    assert page.title.text == page.h1.text == hostile.quiz.title
    assert page.select("script, b, r") == []
    assert {item.text for item in page.select("#question-say li")} == set(HOSTILE)
    assert paragraphs >= {hostile.quiz.title, *HOSTILE}
    assert pptx.Presentation(exported(hostile, "pptx")).slides[0].shapes.title.text == hostile.quiz.title


def test_characters_that_xml_refuses_are_left_out():
    blocks = Paragraph("a\x01b", finding=True), Listing("c\x02", Table(("d\x03",), (("e\x04",),)))
    assert cells_of(docx.Document(laid_out(word, *blocks)).tables[0]) == (("d",), ("e",))
    assert pptx.Presentation(laid_out(slides, *blocks)).slides[1].shapes.title.text == "ab"


def test_the_web_page_refers_to_nothing_outside_itself(answered):
    document, page = document_of(answered), BeautifulSoup(exported(answered, "html"), "html.parser")
    addresses = [tag[name] for name in ("href", "src", "srcset", "action") for tag in page.select(f"[{name}]")]
    assert [address for address in addresses if not address.startswith(("#", "data:"))] == []
    assert not any(fetch in page.style.text for fetch in ("url(", "@import"))
    assert [heading.text for heading in page.select("h2")] == [*(each.title for each in document.body), "Supplement"]
    assert [heading.text for heading in page.select("summary h3")] == [each.title for each in document.supplement]
    assert [image["alt"] for image in page.select("img")] == [chart.alt for chart in document.charts.values()]


def test_the_zip_has_each_figure_three_ways_and_the_captions(answered):
    charts, archive = document_of(answered).charts, zipfile.ZipFile(exported(answered, "figures"))
    stems = [f"{number:02}-{name}" for number, name in enumerate(charts, 1)]
    assert archive.namelist() == [*(f"{stem}.{end}" for stem in stems for end in ("svg", "pdf", "png")), "captions.txt"]
    image = Image.open(archive.open(f"{stems[0]}.png"))
    assert (image.width, round(image.info["dpi"][0])) == (2100, 300)
    assert archive.read(f"{stems[0]}.pdf").startswith(b"%PDF")
    assert ElementTree.fromstring(archive.read(f"{stems[0]}.svg")).tag.endswith("svg")
    assert all(chart.caption in archive.read("captions.txt").decode() for chart in charts.values())

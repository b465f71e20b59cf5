from xml.etree import ElementTree

from handscore.question.task import Axis, Blank, LinePlot, Paragraph, Swatch, Table
from handscore.web.html import HtmlWriter

AWKWARD = '<b>"[0, 5)" & 砂岩'


class Boxes(HtmlWriter):
    def blank(self, blank):
        return f'<input name="{self.text(blank.id)}"/>'

    def plot(self, plot):
        return f'<img alt="{self.text(plot.x.name)}"/>'


def parsed(*blocks):
    return ElementTree.fromstring(f"<div>{Boxes().blocks(blocks)}</div>")


def test_text_stays_text_in_every_block():
    axis = Axis(AWKWARD, 0, 1)
    page = parsed(
        Paragraph(AWKWARD),
        Table(("", AWKWARD), ((Swatch(AWKWARD, 0), Blank("a", "a")),), across=AWKWARD),
        Blank("b", AWKWARD),
        LinePlot(axis, axis, ()),
    )
    assert page.find(".//b") is None
    assert "".join(page.itertext()).count(AWKWARD) == 5
    assert page.find(".//td[input]").get("data-column") == AWKWARD
    assert [box.get("name") for box in page.iter("input")] == ["a", "b"]
    assert page.find("img").get("alt") == AWKWARD


def test_rows_and_columns_have_headings():
    page = parsed(Table(("", "is"), (("1", "shale"), ("2", "chalk")), lists_samples=True))
    headings = [(cell.text, cell.get("scope")) for cell in page.iter("th")]
    assert headings == [("is", "col"), ("1", "row"), ("2", "row")]
    assert [row.get("data-sample") for row in page.findall(".//tbody/tr")] == ["0", "1"]


def test_a_question_takes_no_colon():
    page = parsed(Blank("a", "which model?"), Blank("b", "recall"))
    assert [line.text for line in page] == ["Which model? ", "Recall: "]

"""Moodle XML: a category for each question, holding its variants as cloze questions."""

from base64 import b64encode
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from handscore.attempt.papers import Paper
from handscore.export import cloze
from handscore.export.lms import Gallery, QuestionWriter, distinct_questions
from handscore.export.xml_writing import document, element
from handscore.question.task import Blank
from handscore.question.text import counted, one_line

# Moodle's names hold 255 characters.
_LONGEST_TITLE = 200
# Moodle sizes a box by its longest listed answer, which would be too wide and would tell of the
# answer. Its theme also takes the rules off a table.
_STYLE = """<style>
.handscore {container-type: inline-size}
.handscore input[type=text] {width: min(5em, 14cqw) !important; padding-inline: .3em}
.handscore td, .handscore th {border: 1px solid #bbb; padding: min(6px, .8cqw)}
</style>"""


class _Writer(QuestionWriter):
    picture_folder = "@@PLUGINFILE@@"
    most_boxes = 4

    def text(self, text: str) -> str:
        # Most of a table's cells and attributes are plain words.
        return text if text.isalnum() else cloze.inert(super().text(text))

    def asking(self) -> str:
        return f'{_STYLE}<div class="handscore">{super().asking()}</div>'

    def gap(self, blank: Blank) -> str:
        return cloze.gap(self.question.key, blank.id)


def moodle_xml(papers: Iterable[Paper]) -> bytes:
    banks: dict[int, list[Element]] = {}
    shown: list[tuple[Element, str]] = []
    with Gallery() as gallery:
        for paper, number, question in distinct_questions(papers):
            writer = _Writer(question, gallery)
            asking = _field("questiontext", writer.asking(), format="html")
            shown += [(asking, name) for name in dict.fromkeys(writer.pictures)]
            name = f"{_name(question.task.title)} (question {number}, variant {paper.variant})"
            if number not in banks:
                banks[number] = [_category(paper, number, question.points)]
            banks[number].append(
                element(
                    "question",
                    _field("name", name),
                    asking,
                    _field("generalfeedback", writer.solution(), format="html"),
                    type="cloze",
                )
            )
        pngs = gallery.files()
    for asking, name in shown:
        content = b64encode(pngs[name]).decode()
        asking.append(element("file", content, name=name, path="/", encoding="base64"))
    return document(element("quiz", *(entry for bank in banks.values() for entry in bank)))


def _category(paper: Paper, number: int, points: float) -> Element:
    # A doubled slash is a slash within a name, but at either end it would join two levels.
    quiz = _name(paper.title).strip("/ ").replace("/", "//") or "Quiz"
    path = f"$course$/top/{quiz}/Question {number} ({counted(points, 'point')})"
    return element("question", _field("category", path), type="category")


def _name(title: str) -> str:
    """Moodle strips whatever looks like a tag from a name."""
    return one_line(title).replace("<", "‹").replace(">", "›")[:_LONGEST_TITLE]


def _field(tag: str, text: str, **attributes: str) -> Element:
    return element(tag, element("text", text), **attributes)

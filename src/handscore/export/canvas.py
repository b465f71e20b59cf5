"""A QTI 1.2 package for Canvas's Classic Quizzes: a pick-one group for each question.

A variant is one multiple-blanks item, since separate items could not share a drawn plot.
Canvas takes every listed answer for right, so no mistake is listed.
"""

import io
import math
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element

from handscore.attempt.papers import Paper, Question
from handscore.export.answers import right_answers
from handscore.export.contents import choice_advice, menus
from handscore.export.lms import Gallery, QuestionWriter, digest, distinct_questions
from handscore.export.spellings import right_spellings
from handscore.export.xml_writing import document, element
from handscore.question.choices import choices_are_numbered
from handscore.question.errors import InputError, naming
from handscore.question.key import Expected
from handscore.question.task import Blank, Table, blanks_in
from handscore.question.text import one_line

# Canvas puts an error in place of a longer text than 16,384, after it has rewritten the links.
_LONGEST_QUESTION = 16_000
_LONGEST_TYPED = 20


class _Writer(QuestionWriter):
    picture_folder = "%24IMS-CC-FILEBASE%24/images"
    most_boxes = 3

    def __init__(self, question: Question, gallery: Gallery) -> None:
        super().__init__(question, gallery)
        # Canvas decodes entities before it looks for blanks, so no label may spell a blank's name.
        salt = digest(question.task.title)[:6]
        self.names = {blank: f"b{n}_{salt}" for n, blank in enumerate(question.scored, 1)}

    def gap(self, blank: Blank) -> str:
        return f"[{self.names[blank.id]}]"

    def text(self, text: str) -> str:
        # Canvas stores it so, and counts it so.
        return super().text(text).replace("\xa0", "&nbsp;")

    def asking(self) -> str:
        if len(text := super().asking()) > _LONGEST_QUESTION:
            raise InputError(
                f"it takes {len(text):,} characters of HTML, and Canvas keeps about "
                f"{_LONGEST_QUESTION:,}. Give it fewer samples, classes or blanks, or a matrix in "
                "place of its samples; or export to pdf, moodle or terminal."
            )
        return text

    def alone(self, blank: Blank) -> str:
        return super().alone(blank) + self._menu(blank.choices) * blank.scored

    def table(self, table: Table) -> str:
        marked = {blank.choices for blank in blanks_in([table]) if blank.scored}
        advice = (self._menu(*menu) for menu in menus(table).items() if menu[0] in marked)
        return super().table(table) + "".join(advice)

    def _menu(self, choices: Sequence[str], rows: str = "") -> str:
        """A blank is a text box, so its choices are spelled out."""
        if not choices:
            return ""
        if not _picked_by_number(choices):
            return f"<p><em>{self.text(choice_advice('Type', choices, rows))}</em></p>"
        items = "".join(f"<li>{self.text(choice)}</li>" for choice in choices)
        said = f"Type the number of your choice{rows and ' for ' + rows}:"
        return f"<p><em>{self.text(said)}</em></p><ol>{items}</ol>"


def _picked_by_number(choices: Sequence[str]) -> bool:
    """Whether the choices are too long to type, or alike to Canvas, which ignores case."""
    alike = len({choice.casefold() for choice in choices}) < len(choices)
    return alike or (choices_are_numbered(choices) and max(map(len, choices)) > _LONGEST_TYPED)


def _spellings(expected: Expected) -> Iterator[str]:
    if not (choices := expected.choices):
        yield from right_spellings(expected)
        return
    for choice in right_answers(expected):
        if _picked_by_number(choices):
            yield str(choices.index(choice) + 1)
        if [each.casefold() for each in choices].count(choice.casefold()) == 1:
            yield choice


def canvas_package(papers: Iterable[Paper]) -> bytes:
    groups: dict[int, Element] = {}
    with Gallery() as gallery:
        for paper, number, question in distinct_questions(papers):
            if not groups:
                # Importing the same name again would replace another quiz's questions.
                first, quiz = paper, f"quiz_{paper.id}"
            if number not in groups:
                groups[number] = _group(f"{quiz}_q{number}", number, question.points)
            title = f"{one_line(question.task.title)} (variant {paper.variant})"
            ident = f"{quiz}_q{number}_v{paper.variant}"
            with naming(f'Question {number}, "{one_line(question.task.title)}"'):
                groups[number].append(_item(ident, title, _Writer(question, gallery)))
        images = {f"images/{name}": png for name, png in gallery.files().items()}
    section = element("section", *groups.values(), ident="root_section")
    assessment = element(
        "questestinterop",
        element("assessment", section, ident=quiz, title=first.title),
        xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
    )
    # The settings are found only in a folder named as the assessment is.
    questions, settings = f"{quiz}/{quiz}.xml", f"{quiz}/assessment_meta.xml"
    return _zipped(
        {
            "imsmanifest.xml": document(_manifest(quiz, questions, settings, images)),
            questions: document(assessment),
            settings: document(_settings(quiz, first)),
            **images,
        }
    )


def _group(ident: str, number: int, points: float) -> Element:
    selection = element(
        "selection",
        element("selection_number", "1"),
        element("selection_extension", element("points_per_item", f"{points:g}")),
    )
    ordering = element("selection_ordering", selection)
    return element("section", ordering, ident=ident, title=f"Question {number}")


def _item(ident: str, title: str, writer: _Writer) -> Element:
    question = writer.question
    facts = {
        "question_type": "fill_in_multiple_blanks_question",
        "points_possible": f"{question.points:g}",
    }
    fields = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in facts.items()
    )
    presentation = element("presentation", _material(writer.asking(), "text/html"))
    processing = element(
        "resprocessing",
        element(
            "outcomes",
            element("decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100"),
        ),
        element(
            "respcondition",
            element("conditionvar", element("other")),
            element("displayfeedback", feedbacktype="Response", linkrefid="general_fb"),
            **{"continue": "Yes"},
        ),
    )
    share = f"{100 / len(writer.names):.2f}"
    for number, (blank, name) in enumerate(writer.names.items(), 1):
        labels = [
            element("response_label", _material(one_line(spelling)), ident=f"{number}{n:03}")
            for n, spelling in enumerate(_spellings(question.key[blank]), 1)
        ]
        response = f"response_{name}"
        presentation.append(
            element(
                "response_lid", _material(name), element("render_choice", *labels), ident=response
            )
        )
        matches = element("varequal", labels[0].attrib["ident"], respident=response)
        processing.append(
            element(
                "respcondition",
                element("conditionvar", matches),
                element("setvar", share, action="Add", varname="SCORE"),
            )
        )
    solution = element("flow_mat", _material(writer.solution(), "text/html"))
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        presentation,
        processing,
        element("itemfeedback", solution, ident="general_fb"),
        ident=ident,
        title=title,
    )


def _material(text: str, texttype: str = "text/plain") -> Element:
    return element("material", element("mattext", text, texttype=texttype))


def _settings(quiz: str, paper: Paper) -> Element:
    limit = [element("time_limit", str(math.ceil(paper.minutes)))] if paper.minutes else []
    return element(
        "quiz",
        element("title", paper.title),
        element("quiz_type", "assignment"),
        element("points_possible", f"{paper.points:g}"),
        element("allowed_attempts", "1"),
        *limit,
        identifier=quiz,
        xmlns="http://canvas.instructure.com/xsd/cccv1p0",
    )


def _manifest(quiz: str, questions: str, settings: str, images: Iterable[str]) -> Element:
    def resource(identifier: str, kind: str, path: str) -> Element:
        file = element("file", href=path)
        return element("resource", file, identifier=identifier, type=kind, href=path)

    resources = element(
        "resources",
        element(
            "resource",
            element("file", href=questions),
            element("dependency", identifierref=f"{quiz}_meta"),
            identifier=quiz,
            type="imsqti_xmlv1p2",
        ),
        resource(
            f"{quiz}_meta",
            "associatedcontent/imscc_xmlv1p1/learning-application-resource",
            settings,
        ),
        *(resource(f"image_{digest(path)}", "webcontent", path) for path in images),
    )
    return element(
        "manifest",
        element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3")),
        element("organizations"),
        resources,
        identifier=f"{quiz}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as package:
        for name, content in files.items():
            packing = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            package.writestr(name, content, packing)
    return buffer.getvalue()

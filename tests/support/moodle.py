"""Reads Moodle XML and marks cloze gaps by Moodle's rules, sharing no code with the export."""

import base64
import html
import re
from dataclasses import dataclass
from fractions import Fraction
from xml.etree import ElementTree

from tests.support.exporting import text_of

# A gap ends at the first brace that has no backslash before it.
_GAP = re.compile(r"\{(\d*):(NUMERICAL|NM|MULTICHOICE(?:_V)?):(.*?)(?<!\\)\}", re.DOTALL)
_FEEDBACK_SIGN = re.compile(r"(?<!\\)(?<!&)(?<!&amp;)#")
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)"


@dataclass
class Alternative:
    credit: float
    answer: str
    feedback: str


@dataclass
class Gap:
    numerical: bool
    alternatives: list

    def respond(self, typed):
        """The first alternative that matches."""
        return next(each for each in self.alternatives if self._matches(each.answer, typed))

    def ranges(self):
        numbers = (each.answer.partition(":") for each in self.alternatives if each.answer != "*")
        return [(Fraction(value), Fraction(tolerance or 0)) for value, _, tolerance in numbers]

    def _matches(self, answer, typed):
        if not self.numerical:
            return answer == typed
        value, _, tolerance = answer.partition(":")
        return value == "*" or abs(Fraction(typed) - Fraction(value)) <= Fraction(tolerance or 0)


@dataclass
class Cloze:
    category: list
    name: str
    html: str
    gaps: list
    files: dict
    solution: str

    @property
    def text(self):
        return text_of(_GAP.sub("", self.html))


def read_moodle(path):
    root, category, questions = ElementTree.parse(path).getroot(), None, []
    assert root.tag == "quiz"
    for question in root:
        if question.get("type") == "category":
            levels = question.findtext("category/text").replace("//", "\0").split("/")
            category = [level.replace("\0", "/") for level in levels]
            continue
        assert question.get("type") == "cloze"
        source = question.findtext("questiontext/text")
        files = {
            file.get("name"): base64.b64decode(file.text, validate=True)
            for file in question.findall("questiontext/file[@encoding='base64'][@path='/']")
        }
        assert set(re.findall(r'src="@@PLUGINFILE@@/([^"]+)"', source)) == set(files)
        assert "{" not in _GAP.sub("", source), "a brace outside a gap"
        gaps = [_gap(*found) for found in _GAP.findall(source)]
        solution = text_of(question.findtext("generalfeedback/text"))
        questions.append(
            Cloze(category, question.findtext("name/text"), source, gaps, files, solution)
        )
    return questions


def _gap(weight, kind, inside):
    assert weight in ("", "1")
    numerical, alternatives = kind.startswith("N"), []
    for written in inside.split("~"):
        assert not written.endswith("\\"), "a last backslash swallows the next alternative"
        percent, rest = re.fullmatch(r"(?:=|%(-?\d+)%)(.+)", written, re.DOTALL).groups()
        answer, feedback = [*_FEEDBACK_SIGN.split(rest, maxsplit=1), ""][:2]
        if numerical:
            assert re.fullmatch(rf"\*|{_NUMBER}(:{_NUMBER})?", answer), answer
        credit = int(percent) / 100 if percent else 1
        alternatives.append(Alternative(credit, _shown(answer), _shown(feedback)))
    assert any(each.credit == 1 for each in alternatives)
    return Gap(numerical, alternatives)


def _shown(written):
    """Entities are decoded once, two escapes are undone, and the rest is taken as HTML."""
    return text_of(html.unescape(written).replace("\\}", "}").replace("\\#", "#"))

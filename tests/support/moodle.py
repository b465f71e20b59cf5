"""Reads Moodle XML, and marks and shows cloze gaps by Moodle's rules.

It shares no code with the export.
"""

import base64
import html
import re
from dataclasses import dataclass
from fractions import Fraction
from xml.etree import ElementTree

from tests.support.exporting import text_of

# A gap ends at the first brace that has no backslash before it.
_GAP = re.compile(r"\{(\d*):(NUMERICAL|SHORTANSWER|MULTICHOICE(?:_V)?):(.*?)(?<!\\)\}", re.DOTALL)
_FEEDBACK_SIGN = re.compile(r"(?<!\\)(?<!&)(?<!&amp;)#")
_THOUSANDS = {"en": ",", "de": "."}
# A filter that is on by default looks for these in the HTML, tags and all.
_EMOTICONS = ["(n)", "(y)", "(h)", "( )", ":)", ":(", ";-)", "8-)", "B-)", ":-P", "8-.", "V-."]


@dataclass
class Alternative:
    credit: float
    answer: str
    feedback: str


@dataclass
class Gap:
    kind: str
    alternatives: list

    def respond(self, typed, language="en"):
        """The first alternative that matches."""
        fitting = (each for each in self.alternatives if self._fits(each.answer, typed, language))
        return next(fitting, Alternative(0, "", ""))

    def complains(self, typed, language):
        return self.kind == "NUMERICAL" and _THOUSANDS[language] in typed

    def _fits(self, answer, typed, language):
        if self.kind == "NUMERICAL":
            value, _, tolerance = answer.partition(":")
            number = _leading_number(typed, language)
            return value == "*" or (
                number is not None and abs(number - Fraction(value)) <= Fraction(tolerance or 0)
            )
        if self.kind == "SHORTANSWER" and "*" in answer:
            pattern = ".*".join(map(re.escape, answer.split("*")))
            return bool(re.fullmatch(pattern, typed.strip(), re.IGNORECASE))
        return answer.lower() == typed.strip().lower()

    @property
    def html(self):
        if self.kind == "MULTICHOICE_V":
            button = '<label style="display:block"><input type="radio"> {}</label>'
            return "".join(button.format(html.escape(each.answer)) for each in self.alternatives)
        if self.kind == "MULTICHOICE":
            options = (f"<option>{html.escape(each.answer)}</option>" for each in self.alternatives)
            return f"<select><option></option>{''.join(options)}</select>"
        # As wide as the longest answer, wrong ones included, and up to 15% more at random.
        values = (each.answer.partition(":")[0] for each in self.alternatives)
        return f'<input type="text" size="{round(1.15 * max(map(len, values)))}">'


def _leading_number(typed, language):
    """Whatever follows the number is taken for a unit, and costs nothing."""
    text = typed.replace(" ", "")
    text = text.replace(",", "" if language == "en" or "." in text else ".")
    number = re.match(r"[-+]?(\d+\.?\d*|\.\d+)", text)
    return number and Fraction(number[0])


@dataclass
class Cloze:
    category: list
    name: str
    html: str
    gaps: list
    files: dict
    solution_html: str

    @property
    def text(self):
        return text_of(_filtered(_GAP.sub("", self.html)))

    @property
    def solution(self):
        return text_of(_filtered(self.solution_html))

    @property
    def shown(self):
        """The HTML that a student is sent."""
        gaps = iter(self.gaps)
        return re.sub(
            r'@@PLUGINFILE@@/([^"]+)',
            lambda link: f"data:image/png;base64,{base64.b64encode(self.files[link[1]]).decode()}",
            _GAP.sub(lambda _: next(gaps).html, self.html),
        )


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
        assert not re.search(r"\{(#|\d*:)", _GAP.sub("", source)), "this would pass for a gap"
        gaps = [_gap(*found) for found in _GAP.findall(source)]
        solution = question.findtext("generalfeedback/text")
        questions.append(
            Cloze(category, question.findtext("name/text"), source, gaps, files, solution)
        )
    return questions


def _gap(weight, kind, inside):
    assert weight in ("", "1")
    alternatives = []
    for written in inside.split("~"):
        assert not written.endswith("\\"), "a last backslash swallows the next alternative"
        percent, rest = re.fullmatch(r"(?:=|%(-?\d+)%)(.+)", written, re.DOTALL).groups()
        answer, feedback = [*_FEEDBACK_SIGN.split(rest, maxsplit=1), ""][:2]
        # A typed answer is compared with the decoded text, which is never taken as HTML.
        answer = _shown(answer) if kind.startswith("MULTICHOICE") else html.unescape(answer)
        credit = int(percent) / 100 if percent else 1
        alternatives.append(Alternative(credit, answer, _shown(feedback)))
    assert any(each.credit == 1 for each in alternatives)
    # In PHP 8.2 Moodle's pattern runs out of stack at about 1,000, and shows the gap as text.
    assert len(alternatives) < 500
    return Gap(kind, alternatives)


def _shown(written):
    """Entities are decoded once, two escapes are undone, and the rest is taken as HTML."""
    return text_of(_filtered(html.unescape(written).replace("\\}", "}").replace("\\#", "#")))


def _filtered(markup):
    for emoticon in _EMOTICONS:
        markup = markup.replace(emoticon, '<img class="emoticon">')
    return markup


def import_grades(rows, column, maximum=None):
    """Each row's grade and its maximum. A new item, unlike one that exists, is out of 100."""
    grades = [(float(row[column]), maximum or 100) for row in rows]
    assert all(grade <= most for grade, most in grades), "Moodle refuses the whole file"
    return grades

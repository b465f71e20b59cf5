"""What the tests of the exports share."""

import re
from html.parser import HTMLParser

import tomli_w
from pypdf import PdfReader

from handscore.attempt.database import data_folder
from handscore.attempt.papers import papers_of
from handscore.catalogue.quizzes import find_quiz
from handscore.teaching.secret import as_exported
from tests.support.cli import handscore

PNG = b"\x89PNG"


def exported(form, quiz, out, *options, variants=1):
    """Runs the command, and gives the papers that the export should hold."""
    # A new secret would draw other variants in each run.
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "variants-secret.txt").write_text("0" * 32, "utf-8")
    outcome = handscore("export", form, quiz, "--variants", variants, "--out", out, *options)
    assert outcome.status == 0, outcome.err
    return list(papers_of(as_exported(find_quiz(str(quiz))), variants))


def toml_file(path, **fields):
    path.write_text(tomli_w.dumps(fields), encoding="utf-8")
    return path


def pages_of(path):
    """Each page's text, with its white space squeezed."""
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def text_of(markup):
    """What a browser would show."""
    parts, parser = [], HTMLParser()
    parser.handle_data = parts.append
    parser.feed(re.sub("(?s)<style>.*?</style>", "", markup))
    parser.close()
    return "".join(parts)


def squeezed(text):
    """Lines of a PDF break at hyphens and slashes too."""
    return "".join(text.split()).replace("\u200b", "")


def holds_step(text, expected):
    step = squeezed(str(expected.worked_step))
    return bool(step) and step in squeezed(text)

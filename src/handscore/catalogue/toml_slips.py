"""The slips that people make in typing TOML: mended where the meaning is plain, else named."""

import json
import re

from handscore.question.text import one_line

_PIECES = re.compile(
    # Proper text and comments come first, so that nothing inside them is touched.
    r"""(?P<kept>"{3}(?:\\.|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|\#[^\n]*)"""
    r"|[“„«](?P<curly>[^\n]{0,2000}?)[”“»](?=[ \t\xa0]*(?:[],}#\n]|\Z))"
    r"|‘(?P<single>[^\n]{0,2000}?)’(?=[ \t\xa0]*(?:[],}#\n]|\Z))"
    r"|(?P<space>[\xa0\u2000-\u200b\u202f\u3000\ufeff])"
    r"|(?P<fence>^```[^\n]*)"
    r"|(?P<truth>\b(?:True|TRUE|False|FALSE)\b)",
    re.DOTALL | re.MULTILINE,
)
_LONGEST_QUOTED = 70


def mended(text: str) -> str:
    """Without what word processors, web pages and Python's habits put in. No line moves."""

    def mend(piece: re.Match[str]) -> str:
        kind = piece.lastgroup or "kept"
        if kind in ("curly", "single"):
            return json.dumps(piece[kind], ensure_ascii=False)
        return {"space": " ", "fence": "", "truth": piece[0].lower()}.get(kind, piece[0])

    return _PIECES.sub(mend, re.sub(r"\r\n?", "\n", text))


def explained(message: str, text: str) -> str:
    """tomllib's complaint, as the line that it is about and what to do there."""
    problem, _, where = message.rpartition(" (at ")
    lines = text.rstrip().split("\n")
    place = re.match(r"line (\d+), column (\d+)", where)
    number = min(len(lines), int(place[1])) if place else len(lines)
    line = lines[number - 1]
    rest = line[int(place[2]) - 1 :] if place else ""
    shown = one_line(line)
    shown = shown[:_LONGEST_QUOTED] + "…" * (len(shown) > _LONGEST_QUOTED)
    return f"line {number} is not valid TOML: {shown}\n  {_advice(problem, line, rest)}"


def _advice(problem: str, line: str, rest: str) -> str:
    if "twice" in problem and (heading := re.fullmatch(r"\s*\[(\w+)]\s*", line)):
        return f"For several of these, write [[{heading[1]}]] with two brackets each time."
    if "overwrite" in problem or "twice" in problem:
        return "That field is there twice. Keep one of them."
    if "Expected '='" in problem or "statement" in problem.partition("after")[0]:
        return 'Write each field as name = value, such as title = "Rocks".'
    if "\\" in line and ("escape" in problem.lower() or "hex" in problem):
        return "Write a backslash twice, or put the text in 'single quotes'."
    if (
        "Illegal character '\\n'" in problem
        or "Unterminated" in problem
        or "Expected \"'" in problem
    ):
        return 'Close the text with a "straight quote". Text of several lines goes in """three""".'
    if "character" in problem and "key" not in problem:
        return "Remove the control character from it."
    if "Unclosed" in problem or (re.match(r"\s*\w+\s*=", rest) and rest.strip() == line.strip()):
        return "A list on or above it lacks a comma between its items, or its closing bracket."
    if re.match(r",\d", rest):
        return "Write numbers with a decimal point, and lists in [square brackets]."
    if "Invalid value" in problem:
        return 'Give a value. Text needs "straight quotes", as in ["dolomite", "sandstone"].'
    return 'Put text in "straight quotes", a list in [square brackets], and one field on a line.'

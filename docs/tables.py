"""Writes docs/skills.md from the code: `python -m docs.tables`. A test holds the two together."""

from pathlib import Path

from handscore.kinds import DEFAULT_KIND, all_kinds, all_mistakes

PAGE = Path(__file__).parent / "skills.md"
OPENING = """\
# Skills and mistakes

A skill's id is for `--skill`, and a mistake's for `drill --mistake`. Each mistake stands beside the
skill whose drills show it up, but can be named anywhere. `python -m docs.tables` writes this page.
"""


def page():
    lines = [OPENING]
    for kind in all_kinds():
        own = (
            "writing-exercises.md#fields" if kind.name == DEFAULT_KIND else f"kinds/{kind.name}.md"
        )
        lines += [f"## [`{kind.name}`]({own})", "", "| skill | the learner |", "| --- | --- |"]
        for skill in kind.skills:
            made = (f"`{m.id}` {m.name}" for m in all_mistakes().values() if m.skill == skill.id)
            lines.append(f"| `{skill.id}`: {skill.name} | {'; '.join(made)} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")

"""What a sound setting cannot serve, and what its author might add."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from handscore.catalogue.settings import is_setting, load_setting
from handscore.catalogue.toml_files import read_toml
from handscore.kinds import all_skills, generate
from handscore.kinds.shared.bundled import bundled_folder
from handscore.kinds.shared.options import NoSuchOption
from handscore.kinds.shared.settings import Cloud, Setting
from handscore.kinds.shared.spec import DrillSpec
from handscore.question.errors import InputError
from handscore.question.text import counted, listed

_MOST_NAMED = 8


def remarks_on(path: Path, tracked: Callable[[Sequence[str]], Iterable[str]]) -> Iterator[str]:
    """Of a user's setting that has no problems. It makes a drill on every skill."""
    if path.resolve().is_relative_to(bundled_folder()) or not is_setting(fields := read_toml(path)):
        return
    setting, served, unserved = load_setting(path), [], defaultdict(list)
    for skill in tracked([*all_skills()]):
        try:
            generate(DrillSpec(0, skill=skill, setting=setting))
        except NoSuchOption:
            continue
        except InputError as error:
            unserved[str(error).removeprefix(f"{path}: ")].append(skill)
        else:
            served.append(skill)
    if not isinstance(setting, Setting):
        yield f"{path} serves {listed(served)}."
        return
    yield f"{path} serves {counted(len(served), 'skill')}."
    measured = zip(setting.labels, setting.sources, strict=True)
    if sizes := [f"{len(rows):,} {label}" for label, rows in measured if isinstance(rows, tuple)]:
        yield f"  It draws on the rows that have both measurements: {listed(sizes)}."
    for why, skills in unserved.items():
        more = [f"{len(skills) - _MOST_NAMED} more"] * (len(skills) > _MOST_NAMED)
        yield f"  Not {listed(skills[:_MOST_NAMED] + more, 'or')}: {why[0].lower()}{why[1:]}"
    if not setting.stakes:
        yield '  No stakes. Say what an error costs: stakes = "A missed warbler is a nest lost."'
    tables = {axis: each for axis, each in fields.items() if isinstance(each, dict)}
    made_up = [f"[{axis}]" for axis in "xy" if not tables.get(axis, {}).keys() & {"mean", "range"}]
    if made_up and isinstance(setting.sources[0], Cloud):
        yield f"  Made-up measurements. Under {listed(made_up)}, give a name and each label's mean."
    if not setting.credit:
        yield '  No credit. Say whose data it is, such as credit = "Counted by the class of 2024."'

"""Where the exercises, settings and concept checks that come with handscore are."""

from functools import cache
from pathlib import Path


@cache
def bundled_folder() -> Path:
    """The checkout's exercises where there is a checkout: an editable install's copy goes stale."""
    package = Path(__file__).parents[2]
    checkout = package.parents[1]
    in_checkout = package.parent.name == "src" and (checkout / "pyproject.toml").is_file()
    return (checkout if in_checkout else package) / "exercises"

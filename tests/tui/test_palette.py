import pytest
from rich.color import Color, ColorSystem

from handscore.question.task import Task
from handscore.tui.drawing.palette import DARK, LIGHT, style
from handscore.tui.drawing.pen import Pen


def in_256_colours(colour):
    return colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor()


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
def test_five_grounds_and_their_textures_stay_apart_in_256_colours(palette):
    pen = Pen(palette, Task("", "", (), (), classes=tuple("abcde")))
    looks = [pen.ground(predicted).style for predicted in range(5)]
    grounds = [in_256_colours(look.bgcolor) for look in looks]
    assert len({*grounds, in_256_colours(style(palette.background).color)}) == 6
    for ground, look in zip(grounds, looks, strict=True):
        assert in_256_colours(look.color) != ground


def test_with_256_colours_the_dark_themes_greys_stay_grey():
    greys = (DARK.background, DARK.panel, DARK.field, DARK.faint, DARK.muted, DARK.text)
    numbers = [Color.parse(grey).downgrade(ColorSystem.EIGHT_BIT).number for grey in greys]
    # The terminal's ramp of greys is 232 to 255, from dark to light.
    assert numbers == sorted(set(numbers)) and numbers[0] >= 232

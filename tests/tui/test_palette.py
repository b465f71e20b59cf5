import pytest
from rich.color import ColorSystem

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

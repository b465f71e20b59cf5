"""Makes the README's animation and the lab's picture from the real app: `python -m docs.animation`.

Needs the DejaVu fonts.
"""

import tempfile

from PIL import Image

from docs.screenshots import IMAGES, picture_of, save
from tests.support.terminal import HANDSCORE, Terminal

DOWN, RIGHT, LEFT = "\x1b[B", "\x1b[C", "\x1b[D"
COLOURS = 128


def frames(home):
    """Each picture, and the milliseconds that it stays."""

    def after(keys, milliseconds, text=""):
        terminal.type(keys)
        terminal.wait_for(text)
        terminal.settle()
        return picture_of(terminal.screen), milliseconds

    with Terminal([*HANDSCORE, "play", "dolomite-sandstone"], HANDSCORE_HOME=home) as terminal:
        terminal.wait_for("TP for dolomite")
        yield after("24\r1\r7\r54\r31\r24/25\r", 1200, "Recall for dolomite")
        for key in "24/25":
            yield after(key, 220)
        yield after("\r", 4500, "swapped precision and recall")
    with Terminal([*HANDSCORE, "lab"], HANDSCORE_HOME=home) as terminal:
        yield after("", 1500, "Free play")
        for step in range(6):
            yield after(LEFT, 550)
            if step == 2:
                save(terminal, "lab")
        yield after(DOWN, 700)
        for _ in range(3):
            yield after(RIGHT, 700)
        yield after(RIGHT, 2500)


def main():
    with tempfile.TemporaryDirectory() as home:
        pictures, times = zip(*frames(home), strict=True)
    # With one palette for all, a frame stores only what changed.
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(pictures)))
    for number, picture in enumerate(pictures):
        strip.paste(picture, (0, number * height))
    strip = strip.quantize(COLOURS, dither=Image.Dither.NONE)
    first, *rest = (
        strip.crop((0, top, width, top + height)) for top in range(0, strip.height, height)
    )
    first.save(IMAGES / "opening.gif", save_all=True, append_images=rest, duration=times, loop=0)


if __name__ == "__main__":
    main()

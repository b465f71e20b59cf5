"""Makes the pictures in docs/images from the real app: `python -m docs.screenshots`.

Needs the DejaVu fonts and pdftoppm.
"""

import subprocess
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageColor, ImageDraw, ImageFont

from handscore.attempt.events import Action
from handscore.catalogue.course import bundled_course
from handscore.learning.learner import Learner
from tests.support.terminal import HANDSCORE, Terminal

IMAGES = Path(__file__).parent / "images"
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 12, 24, 20
# Which way each box-drawing character reaches: left, right, up, down.
ARMS = {
    "─": "lr", "│": "ud", "┌": "rd", "╭": "rd", "┐": "ld", "╮": "ld", "└": "ru", "╰": "ru",
    "┘": "lu", "╯": "lu", "├": "rud", "┤": "lud", "┬": "lrd", "┴": "lru", "┼": "lrud",
}  # fmt: skip


def colour(name, default):
    if name == "default":
        return default
    return ImageColor.getrgb(name if name in ImageColor.colormap else f"#{name}")


def picture_of(screen):
    """A pyte screen as a terminal would draw it."""
    regular, bold, braille = (
        ImageFont.truetype(f"DejaVuSans{name}.ttf", FONT_SIZE) for name in ("Mono", "Mono-Bold", "")
    )
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in reversed(range(screen.columns)):
            cell, x, y = screen.buffer[row][column], column * CELL_WIDTH, row * CELL_HEIGHT
            ink, paper = colour(cell.fg, (220, 220, 220)), colour(cell.bg, (0, 0, 0))
            if cell.reverse:
                ink, paper = paper, ink
            right, bottom = x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1
            draw.rectangle((x, y, right, bottom), paper)
            middle = x + CELL_WIDTH // 2, y + CELL_HEIGHT // 2
            ends = {"l": (x, middle[1]), "r": (right, middle[1])}
            ends |= {"u": (middle[0], y), "d": (middle[0], bottom)}
            for arm in ARMS.get(cell.data, ""):
                draw.line((middle, ends[arm]), ink)
            if cell.data not in ARMS:
                font = braille if "⠀" <= cell.data <= "⣿" else bold if cell.bold else regular
                draw.text((x, y), cell.data, ink, font)
    return image


def save(terminal, name):
    terminal.settle()
    picture_of(terminal.screen).save(IMAGES / f"{name}.png", optimize=True)


def main():
    with tempfile.TemporaryDirectory() as home:
        with Terminal([*HANDSCORE, "play", "dolomite-sandstone"], HANDSCORE_HOME=home) as terminal:
            terminal.wait_for("TP for dolomite")
            terminal.type("24\r1\r7\r54\r31\r24/25\r24/25\r")
            terminal.wait_for("swapped precision and recall")
            save(terminal, "report")
            terminal.type("24/31\r.86\r.91\r54\r1\r7\r1\r24\r55\r.89\r.98\r.93\r.91\r.91\r")
            terminal.type(".92\r.88\r.89\r.91\r.91\r.90\r")
            terminal.wait_for("scikit-learn prints")
            save(terminal, "results")
        study(Path(home))
        with Terminal(HANDSCORE, HANDSCORE_HOME=home) as terminal:
            terminal.wait_for("The course")
            save(terminal, "home")
            terminal.type("p")
            terminal.wait_for("Three right")
            save(terminal, "progress")
        worksheet = Path(home, "worksheet.pdf")
        export = [*HANDSCORE, "export", "pdf", "basics", "--variants", "12", "--out", worksheet]
        subprocess.run(export, check=True, stdout=subprocess.DEVNULL)
        page = ["-png", "-r", "70", "-f", "2", "-singlefile", worksheet, IMAGES / "worksheet"]
        subprocess.run(["pdftoppm", *page], check=True)
        key = ["-png", "-r", "90", "-H", "580", "-singlefile", Path(home, "worksheet-key.pdf")]
        subprocess.run(["pdftoppm", *key, IMAGES / "key"], check=True)


def study(home):
    """The first three lessons, by a simulated learner who errs less as they go."""
    learner, course, random = Learner(home), bundled_course(), Random(4)
    for number, name in enumerate(list(course.lesson_of)[:11], 3):
        attempt = learner.open(course.exercise(name), course.name)
        for blank in attempt.asked:
            if random.random() < 1.2 / number:
                attempt.apply(Action.ANSWER, blank, attempt.key[blank].mistakes[0].answer)
            attempt.apply(Action.ANSWER, blank, attempt.key[blank].answer)
        attempt.apply(Action.FINISH)


if __name__ == "__main__":
    main()

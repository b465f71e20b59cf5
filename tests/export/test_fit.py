"""The exported HTML in real Chromium, in a column as wide as the platforms give a question."""

import os
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.support.canvas import read_canvas
from tests.support.exporting import exported, toml_file
from tests.support.moodle import read_moodle

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
REQUIRED = os.environ.get("HANDSCORE_REQUIRE_BROWSER") == "1"
THEME = "body{font:15px sans-serif;margin:0} input{font:inherit;padding:6px 12px}"
OVERFLOW = "all => Math.max(...all.map(each => each.scrollWidth - each.clientWidth))"
PLACES = """boxes => boxes.map(box => {
    const cell = box.closest("td"), head = box.closest("table").rows[0];
    return [cell.parentNode.cells[0].innerText, head.cells[cell.cellIndex].innerText];
})"""


@pytest.mark.skipif(not (CHROMIUM or REQUIRED), reason="there is no chromium on PATH")
async def test_a_whole_report_fits_and_each_box_stands_under_its_heading(tmp_path):
    fields = {"labels": ["dolomite", "sandstone"], "matrix": [[24, 7], [1, 54]]}
    ask = ["tp", "fp", "fn", "tn", "precision", "recall", "f1"]
    file = toml_file(tmp_path / "e.toml", title="T", ask=ask, **fields)
    exported("moodle", file, tmp_path / "e.xml")
    exported("canvas", file, tmp_path / "e.zip")
    [cloze], [group] = read_moodle(tmp_path / "e.xml"), read_canvas(tmp_path / "e.zip").groups
    [item] = group.items
    in_moodle = [gap.alternatives[0].answer for gap in cloze.gaps]
    in_canvas = [listed[0] for listed in item.blanks]
    async with async_playwright() as playwright:
        page = await (await playwright.chromium.launch(executable_path=CHROMIUM)).new_page()
        for shown, answers, column, sizing in (
            (cloze.shown, in_moodle, 640, "border-box"),
            (cloze.shown, in_moodle, 310, "border-box"),
            (item.shown, in_canvas, 640, "content-box"),
        ):
            look = f"{THEME} body{{width:{column}px}} input{{box-sizing:{sizing}}}"
            await page.set_content(f"<!doctype html><style>{look}</style>{shown}")
            assert await page.eval_on_selector_all("div", OVERFLOW) == 0
            places = map(tuple, await page.eval_on_selector_all("input", PLACES))
            filled = dict(zip(places, answers, strict=True))
            assert filled["dolomite", "FN"] == "7" and filled["sandstone", "TN"] == "24"
            assert filled["dolomite", "recall"] == "0.77" and filled["sandstone", "F1"] == "0.93"

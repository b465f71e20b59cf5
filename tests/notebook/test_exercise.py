"""`handscore.exercise`, from Python and in a real JupyterLab on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.async_api import expect
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import handscore
from tests.support.cli import handscore as command

LAB = Path(__file__).parents[2] / "docs" / "wine-lab.ipynb"
TRUE, PREDICTED = ["cat"] * 4 + ["dog"] * 3, ["cat", "cat", "cat", "dog", "dog", "dog", "dog"]
SLOW = {"timeout": 60_000}


def plot_of(cell):
    return cell._attempt.task.views[0].blocks[0]


def test_answers_are_scored_recorded_and_there_when_the_cell_is_run_again():
    cell = handscore.exercise(TRUE, PREDICTED)
    assert (cell.score, cell.marks["cat.tp"].verdict) == (0, "empty")
    marks = cell.answer({"cat": {"tp": 3, "fp": 1}, "accuracy": "6/7"})
    assert marks["cat.fp"].mistakes[0] == "fp-fn-swapped"
    assert cell.score == pytest.approx(2 / 13)
    assert command("progress", "--json").json["answers"] == 3
    assert handscore.exercise(TRUE, PREDICTED).score == pytest.approx(2 / 13)
    assert handscore.exercise(TRUE, PREDICTED, restart=True).score == 0


def test_a_finished_exercise_keeps_its_score():
    counts = {"dolomite": {"tp": 3, "fp": 1, "fn": 2, "tn": 4}}
    handscore.exercise("count-the-tags").answer(counts)
    assert handscore.exercise("count-the-tags").score == 1


def test_a_drill_asks_its_skill_and_a_seed_fixes_it():
    one, again = (handscore.exercise(skill="recall", setting="spam", seed=1) for _ in range(2))
    assert [*one.marks] == ["spam.recall", "wanted.recall"]
    assert plot_of(one) == plot_of(again)


@pytest.mark.parametrize("samples", [20, 5000])
def test_a_fitted_model_gives_its_true_regions(samples):
    X = pd.DataFrame(np.random.default_rng(0).random((samples, 2)), columns=["depth", "grain"])
    cut = DecisionTreeClassifier().fit(pd.DataFrame({"depth": [0, 1], "grain": [0, 0]}), ["a", "b"])
    plot = plot_of(handscore.exercise(np.where(X.grain > 0.5, "b", "a"), cut.predict(X), X, cut))
    assert (plot.x.name, len(plot.samples)) == ("depth", 20)
    assert all(plot.ground_under(each) == each.predicted for each in plot.samples)
    for up in np.linspace(0, 1, 20):
        assert [plot.ground(plot.x.share(depth), up) for depth in (0.47, 0.53)] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((), "Give y_true and y_pred"),
        ((TRUE,), "Give y_true and y_pred"),
        (("dolomite",), "Did you mean"),
        ((TRUE, PREDICTED, [[1, 2]]), "a row for each of the 7"),
        ((TRUE, PREDICTED, [["a", "b"]] * 7), "numbers only"),
        ((TRUE, PREDICTED, None, object()), "Give X"),
        ((TRUE, PREDICTED, np.eye(7), KNeighborsClassifier(1).fit(np.eye(7), TRUE)), "not what"),
    ],
)
def test_bad_input_names_the_cause(arguments, said):
    with pytest.raises(ValueError, match=said):
        handscore.exercise(*arguments)


def test_without_the_extra_a_message_names_it_and_importing_loads_nothing():
    script = (
        "import sys; sys.modules['anywidget'] = None; import handscore\n"
        "print({'numpy', 'sklearn', 'msgspec'} & {*sys.modules})\n"
        "try: handscore.exercise('inbox')\n"
        "except ImportError as error: print(error)"
    )
    loaded, said = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert loaded == "set()" and "`notebook` extra" in said


@contextmanager
def jupyterlab(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.allow_root": True,
        "IdentityProvider.token": "test",
        "LabApp.news_url": "",
        "LabApp.extension_manager": "readonly",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    own = {f"JUPYTER_{name}_DIR": str(folder / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    server = subprocess.Popen(
        [
            sys.executable,
            "-m",
            "jupyterlab",
            "--no-browser",
            *(f"--{k}={v}" for k, v in options.items()),
        ],
        cwd=folder,
        env=os.environ | own | {"IPYTHONDIR": str(folder / "ipython")},
        stderr=subprocess.DEVNULL,
    )
    try:
        while socket.socket().connect_ex(("127.0.0.1", port)):
            assert server.poll() is None
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


async def menu(page, name, item):
    await page.get_by_role("menuitem", name=name, exact=True).click()
    await page.locator(".lm-Menu").get_by_text(item, exact=True).click()


@pytest.mark.asyncio(loop_scope="module")
async def test_the_example_lab_in_jupyterlab(browser, tmp_path):
    saved = Path(shutil.copy(LAB, tmp_path))
    with jupyterlab(tmp_path) as address:
        page = await browser.new_page(viewport={"width": 1300, "height": 3600})
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        await page.goto(f"{address}/lab/tree/{LAB.name}?token=test")
        await expect(page.get_by_text("| Idle")).to_be_visible(**SLOW)
        await menu(page, "Run", "Run All Cells")
        await expect(page.get_by_role("cell", name="which gives precision")).to_be_visible(**SLOW)
        await expect(page.locator("svg.plot:visible")).to_have_count(2, **SLOW)
        await expect(page.locator("img[src^='data:image/svg']:visible")).to_have_count(0)

        # To JupyterLab, "dd" would delete the cell and a digit make it a heading.
        await page.get_by_label("TP for Barbera").click()
        await page.keyboard.type("dd")
        await page.keyboard.press("ControlOrMeta+a")
        await page.keyboard.type("5\n3\n")
        await expect(page.locator("#message").first).to_contain_text("swapped FP and FN")
        await page.keyboard.type("?")
        await expect(page.locator("#message").first).to_contain_text("Hint 1 of 3")
        await page.locator("svg.plot .sample").first.click()
        await expect(page.locator("#ticked").first).to_contain_text("Ticked 1 of 24")
        await page.get_by_role("button", name="Finish").first.click()
        await expect(page.locator("#debrief").first).to_contain_text("weighted avg")

        await page.get_by_text("report.score:.0%").click()
        await page.keyboard.press("Shift+Enter")
        await expect(page.get_by_text("5% right", exact=True)).to_be_visible()
        await menu(page, "File", "Save Notebook")
        while "5% right" not in saved.read_text("utf-8"):
            await page.wait_for_timeout(100)
        assert all(url.startswith((address, f"blob:{address}", "data:")) for url in asked)

        # A copy has no kernel that knows its widgets, and is not trusted.
        copy = json.loads(saved.read_text("utf-8").replace("by hand", "again"))
        (tmp_path / "copy.ipynb").write_text(json.dumps(copy), "utf-8")
        await page.goto(f"{address}/doc/tree/copy.ipynb")
        await expect(page.get_by_role("heading", name="Your model's report")).to_be_visible(**SLOW)
        await expect(page.locator("img[src^='data:image/svg']:visible").first).to_be_visible()
        await page.close()

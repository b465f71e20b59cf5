"""Spreadsheets."""

import io
import zipfile

import openpyxl

from tests.support.tables import LABELS, MATRIX, PAIRS, counts, refusal, report

ROWS = [["id", "actual", "predicted"], *([n, *pair] for n, pair in enumerate(PAIRS, 1))]


def xlsx(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_the_data_is_found_on_any_sheet_and_lines_are_the_spreadsheets_own():
    rows = [[], [], *([None, *row] for row in [["Core 7"], *ROWS, [], ["Accuracy", 0.7, 10]])]
    outcome = report(xlsx(Notes=[["Logged by", "Ana"], ["Year", 2021]], Results=rows))
    assert counts(outcome) == (LABELS, MATRIX)
    assert '"Results"' in outcome.err
    assert "line 16" in outcome.err


def test_two_likely_sheets_are_asked_about():
    content = xlsx(Train=ROWS[:6], Test=ROWS)
    assert '"Train" and "Test"' in refusal(report(content))
    assert counts(report(content, "--sheet", "test")) == (LABELS, MATRIX)
    assert 'Did you mean "Test"' in refusal(report(content, "--sheet", "Tests"))


def test_a_number_and_its_text_are_one_class():
    rows = [["true", "pred"], [3, "3"], [10, 3.0], ["10", 10]]
    assert counts(report(xlsx(Data=rows))) == (["3", "10"], [[1, 0], [1, 1]])


def test_a_matrix_anywhere_on_a_sheet():
    rows = [[None, None, "Predicted"], [None, None, *LABELS], ["Actual", "grès", 4, 1]]
    rows = [[], *([None, *row] for row in [*rows, [None, "shale", 2, 3]])]
    assert counts(report(xlsx(Data=rows))) == (LABELS, MATRIX)


def test_ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = (f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in ROWS)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f'<table:table table:name="A">{"".join(rows)}</table:table>'
        )
    assert counts(report(file.getvalue())) == (LABELS, MATRIX)


def test_limits_and_damage_are_named(monkeypatch):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(file)
    assert "XFD1048576" in refusal(report(file.getvalue()))
    assert "damaged" in refusal(report(xlsx(Data=ROWS)[:900]))
    monkeypatch.setattr("handscore.tables.workbooks.LARGEST_UNPACKED", 10_000)
    assert "unpacked" in refusal(report(xlsx(Data=ROWS)))

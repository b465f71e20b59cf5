from handscore.catalogue.rosters import Student
from handscore.export.slips import Slip, codes_csv, slips_pdf
from tests.support.exporting import pages_of


def test_each_slip_has_its_name_and_code_ten_to_a_page(tmp_path):
    link = "http://192.0.2.1/#CODE"
    slips = [
        Slip(f"#Zoë {n}", ("Open http://192.0.2.1/",), f"CODE {n:04}", link) for n in range(11)
    ]
    (tmp_path / "slips.pdf").write_bytes(slips_pdf("Friday", slips))
    first, second = pages_of(tmp_path / "slips.pdf")
    assert first.count("Friday") == 10 and "#Zoë 3 CODE 0003 Open http://192.0.2.1/" in first
    assert second == "Friday #Zoë 10 CODE 0010 Open http://192.0.2.1/"


def test_a_name_in_the_list_of_codes_stays_text():
    listed = codes_csv([(Student("=Zoë", "007", email="z@example.org"), "CDFG HJKM")])
    assert listed.decode("utf-8-sig").splitlines() == [
        "Name,ID,Email,Code",
        "'=Zoë,007,z@example.org,CDFG HJKM",
    ]


def test_a_name_that_no_font_can_draw_costs_nobody_their_slip(tmp_path):
    # No font has a sign that Unicode has not assigned.
    slips = [Slip(name, ("17",), "CDFG HJKM", "http://192.0.2.1/") for name in ("Zoë", "Li \u0378")]
    (tmp_path / "slips.pdf").write_bytes(slips_pdf("Friday", slips))
    assert pages_of(tmp_path / "slips.pdf") == [
        "Friday Zoë CDFG HJKM 17 Friday Row 3 of codes.csv CDFG HJKM 17"
    ]

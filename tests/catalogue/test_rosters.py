import pytest

from handscore.catalogue.rosters import Student, id_key, read_roster
from handscore.question.errors import InputError

JOSE = Student("José Núñez", "007", email="jn@example.org")
ADA = Student("Ada Lovelace", email="al@example.org")
# Moodle's gradebook starts with these six fields, headed in the teacher's language.
MOODLE_ROWS = """
José,Núñez,007,Uni Wien,,jn@example.org,8.50,1767225600
Ada,Lovelace,,,Geo 2,al@example.org,-,1767225600
"""
HEADINGS = [
    "First name,Last name,ID number,Institution,Department,Email address",
    "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse",
    "Prénom,Nom,Numéro d’identification,Institution,Département,Adresse de courriel",
    "Prénom,Nom de famille,Numéro d'identification,Institution,Département,Adresse de courriel",
    "Nombre,Apellido(s),Número de ID,Institución,Departamento,Dirección de correo",
    "Nome,Apelido,Número de identificação,Instituição,Departamento,Email",
    "Nom,Cognoms,Número ID,Institució,Departament,Adreça electrònica",
    "Etunimi,Sukunimi,Tunnistenumero,Laitos,Osasto,Sähköpostiosoite",
    "Имя,Фамилия,Индивидуальный номер,Учреждение,Отдел,Адрес электронной почты",
    "名,姓,IDナンバ,所属組織,部署,メールアドレス",
    "الاسم الأول,الاسم الأخير,رقم المعرف,المؤسسة,القسم,عنوان البريد الإلكتروني",
]


def roster(folder, text):
    (folder / "class.csv").write_text(text, "utf-8")
    return read_roster(folder / "class.csv")


@pytest.mark.parametrize("title", ["", "Geo 101\nlecturer@example.org\n"])
@pytest.mark.parametrize("headings", HEADINGS)
def test_moodles_gradebook_in_any_language(tmp_path, title, headings):
    assert roster(tmp_path, f"{title}{headings},Quiz 1,Heruntergeladen{MOODLE_ROWS}") == [JOSE, ADA]


@pytest.mark.parametrize(
    "text",
    [
        "Nr,Navn,Kode,E-post\n1,José Núñez,007,jn@example.org\n2,Ada Lovelace,,al@example.org",
        "E-post,Navn,Hold,ID\njn@example.org,José Núñez,Rød,007\nal@example.org,Ada Lovelace,Blå,",
        "José Núñez,007,jn@example.org\nAda Lovelace,,al@example.org",
        "Name,Vorname,Matrikelnummer,Mail\nNúñez,José,007,jn@example.org\nLovelace,Ada,,al@example.org",
    ],
)
def test_other_lists_with_email_addresses(tmp_path, text):
    assert roster(tmp_path, text) == [JOSE, ADA]


def test_an_institution_is_no_name_and_grouped_digits_are_an_id(tmp_path):
    text = "Laitos;Nimi;Koodi;Posti\nUni Wien;Li Wu;100.123;l@x.at\nUni Wien;Bo Ek;100.124;b@x.at"
    first, _ = roster(tmp_path, text)
    assert first.name == "Li Wu" and id_key("100123") in first.id_keys


def test_a_student_with_no_email_address_is_kept(tmp_path):
    text = "Navn,E-post\nLi Wu,\nAda Lovelace,al@example.org\n"
    assert roster(tmp_path, text) == [Student("Li Wu"), ADA]


def test_unknown_headings_and_no_email_addresses_are_refused_with_the_way_out(tmp_path):
    assert roster(tmp_path, "Nom;Prénom\nWu;Li\n") == [Student("Li Wu")]
    with pytest.raises(InputError, match="Head a column Name"):
        roster(tmp_path, "Etunimi,Sukunimi\nLi,Wu\n")


@pytest.mark.parametrize(
    ("name", "login"), [("Test Student", "x"), ('"Student, Test"', "x"), ("Testkursist", "9f" * 20)]
)
def test_canvass_test_student_is_nobody(tmp_path, name, login):
    text = f"""Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)
,,,,,Manual Posting
    Points Possible,,,,,10
"Wu, Li",43,00125,lw,Lab 2,
{name},44,,{login},Lab 1,
"""
    assert roster(tmp_path, text) == [Student("Wu, Li", "00125", "lw", "", "43", "Lab 2")]


@pytest.mark.parametrize("heading", ["Name", "Student name", "Geo 101, spring\n\nFULL NAME\n---"])
@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Sam Lee\nSam Roy\nAda\n", ["Sam Lee", "Sam Roy", "Ada"]),
        ("Sam Lee\nSam Roy\nBo Ek\nAl Wu, 3rd\n", ["Sam Lee", "Sam Roy", "Bo Ek", "Al Wu, 3rd"]),
        ('Lee, Sam\r\nLee, Ann\r\n"Roy, Bo"\r\n', ["Lee, Sam", "Lee, Ann", "Roy, Bo"]),
    ],
)
def test_a_list_of_names_alone_keeps_each_whole(tmp_path, heading, lines, names):
    assert roster(tmp_path, f"{heading}\n{lines}") == [*map(Student, names)]


@pytest.mark.parametrize("title", ["", "Student\n"])
def test_two_columns_of_words_stay_two(tmp_path, title):
    text = f"{title}Name,Section\nSam Lee,Red\nAnn Li,Blue\n"
    assert [each.name for each in roster(tmp_path, text)] == ["Sam Lee", "Ann Li"]


def test_a_student_in_two_sections_is_listed_once(tmp_path):
    text = "Name,ID,Group,Section\nSam Lee,1,,A\nSam Lee,1,,B\nSam Lee,2,,B\n"
    assert [each.number for each in roster(tmp_path, text)] == ["1", "2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,ID\nAda,01\nBo,1\n", '"Ada" and "Bo" have the same ID'),
        ("Name\nSam Lee\nAda\nSam Lee\n", '"Sam Lee" is listed twice'),
        ("Name,ID\nLee, Sam,1\nLi, Ann,2\n", 'the name "Lee" seems to go on'),
        (
            "Name Email\nSam Lee s@example.org\nAnn Li a@example.org",
            'the name "Sam" seems to go on',
        ),
    ],
)
def test_students_who_cannot_be_told_apart_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        roster(tmp_path, text)

import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from handscore.attempt.papers import papers_of
from handscore.catalogue.course import bundled_quizzes
from handscore.catalogue.quizzes import find_quiz
from handscore.catalogue.rosters import Student, read_roster
from tests.support.cli import handscore
from tests.support.quizzes import write_quiz

FIRST_VERSION = Path(__file__).parents[1] / "formats" / "quiz-1.toml"
TOP = 'title = "Q"\n[[question]]\n'


def test_the_bundled_quizzes_and_the_first_format_pass_check():
    assert len(bundled_quizzes()) >= 3
    outcome = handscore("check", *bundled_quizzes(), FIRST_VERSION)
    assert not outcome.status, outcome.out


def test_variants_are_equally_hard_and_have_different_answers():
    papers = list(papers_of(find_quiz("basics"), 20))
    assert papers[0].minutes == 15
    shapes = {
        tuple((q.task.classes, len(q.task.samples), *q.scored) for q in paper.questions)
        for paper in papers
    }
    assert [[len(classes) for classes, *_ in shape] for shape in shapes] == [[2, 2]]
    answers = [[tuple(q.key[b].answer for b in q.scored) for q in p.questions] for p in papers]
    assert len({report for _, report in answers}) == 20
    assert all(one[0] != other[0] for one, other in pairwise(answers))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('title = "Q"\nminutes = 5', "1 to 50 questions, and this has 0"),
        (TOP + "[[question]]\n" * 50, "this has 51"),
        (TOP + '[[question]]\nskill = "recal"', 'question 2: There is no skill called "recal"'),
        (TOP + "pionts = 2", 'Did you mean "points"'),
        (TOP + "points = 0", "question 1: points"),
        (TOP + "minutes = 5", "Move it above the first [[question]]"),
        (TOP + 'exercise = "gone.toml"', "gone.toml"),
        (TOP + 'exercise = "ten-rocks"\nsize = 9', "size cannot change it"),
        (TOP + "classes = 5\nsize = 8", "question 1: A drill with 5 classes takes"),
        (TOP + 'setting = "mars"', 'no setting called "mars"'),
    ],
)
def test_check_names_the_question_and_the_fix(tmp_path, text, complaint):
    (tmp_path / "week3.toml").write_text(text)
    outcome = handscore("check", tmp_path)
    assert outcome.status == 1
    assert complaint in outcome.out


def test_a_quiz_as_people_type_it(tmp_path):
    file = tmp_path / "q.toml"
    file.write_text(TOP + 'skill = "macro-avg"\ndifficulty = "hard"\npoints = 2')
    clean = find_quiz(str(file))
    typed = (
        'Title = "Q"\r\n[[Questions]]\r\nSkill = "Macro avg"\r\ndifficulty = "HARD"\r\npoints = "2"'
    )
    file.write_bytes(typed.encode("utf-8-sig"))
    assert find_quiz(str(file)) == clean


def test_arbitrary_fields_are_refused_or_read(tmp_path):
    sound, file = tomllib.loads(FIRST_VERSION.read_text()), tmp_path / "q.toml"
    values = st.integers(-2, 50) | st.floats() | st.text() | st.lists(st.booleans())
    names = st.sampled_from([*sound, *(name for each in sound["question"] for name in each)])
    changes = st.dictionaries(names, values, max_size=2)

    @settings(max_examples=60)
    @given(changes, changes)
    def check(top, question):
        file.write_text(tomli_w.dumps({"title": "Q", "question": [question]} | top), "utf-8")
        assert handscore("check", file).status in (0, 1)

    check()


@pytest.mark.parametrize(
    "content",
    [
        "Name,ID,Email\nJosé Núñez,007,jn@example.org\n".encode(),
        "Student\n\nE-MAIL;Surname;First name;ID\n;;;\n jn@example.org;Núñez;José;007".encode(
            "cp1252"
        ),
        "Name,ID,Email\n-,-,-\nJosé Núñez,007.0,jn@example.org\nTotal,,\n".encode(),
        "full_name\tID number\temail\r\nJosé  Núñez\t007\tjn@example.org\r\n".encode("utf-16"),
    ],
)
def test_a_roster_as_people_save_it(tmp_path, content):
    (tmp_path / "class.csv").write_bytes(content)
    assert read_roster(tmp_path / "class.csv") == [
        Student("José Núñez", "007", email="jn@example.org")
    ]


def test_papers_carry_on_from_those_already_made():
    quiz = find_quiz("basics")
    papers = list(papers_of(quiz, 6))
    assert list(papers_of(quiz, 6, made=papers[:4])) == papers[4:]


def test_an_exercise_file_is_found_without_its_ending(tmp_path):
    quiz = write_quiz(tmp_path)
    clean = find_quiz(str(quiz))
    quiz.write_text(quiz.read_text("utf-8").replace(".toml", ""), "utf-8")
    assert find_quiz(str(quiz)) == clean


def test_single_brackets_round_several_questions_are_named(tmp_path):
    (file := tmp_path / "q.toml").write_text('title = "Q"\n' + '[question]\nskill = "f1"\n' * 2)
    assert "[[question]] with two brackets" in handscore("check", file).out


def test_list_names_the_bundled_quizzes():
    assert ", ".join(bundled_quizzes()) in handscore("list").out

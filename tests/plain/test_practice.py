from tests.support.cli import handscore


def play(typed, *options):
    return handscore("play", "count-the-tags", *options, typed=typed)


def test_a_pipe_gets_plain_mode_and_ends_with_scikit_learns_report():
    outcome = play("3\n2\n1\n2\n4\n")
    assert outcome.status == 0
    assert "you swapped FP and FN. That counts the misses, FN." in outcome.out
    assert "4 of 4 right, 3 of them first time" in outcome.out
    assert "weighted avg" in outcome.out
    assert "\x1b" not in outcome.out


def test_hints_end_in_the_worked_step_and_say_what_is_lit():
    out = play("?\n" * 4).out
    assert "Lit: rock " in out
    assert "\nTP = rocks that are dolomite and were called dolomite\n   = 3\n" in out


def test_the_end_of_input_stops_and_the_next_run_carries_on():
    assert "Stopped" in play("3\n1\n").out
    assert "Carrying on: 2 of 4" in play("").out
    assert "Carrying on" not in play("", "--restart").out
    assert "Carrying on" not in play("").out


def test_skipped_blanks_are_worked_at_the_end():
    assert (
        "FN = rocks that are dolomite but were called sandstone\n     = 2\n"
        in play("3\n1\nskip\n4\n").out
    )


def test_the_matrix_is_kept_back_while_it_would_give_the_counts_away():
    assert "predicted class" not in play("view\n").out
    assert "predicted class" in handscore("play", "biopsies", typed="view\n").out


def test_typed_escape_sequences_and_broken_bytes_are_harmless():
    outcome = play(b"\x1b[2J\xff\n")
    assert "unreadable" in outcome.out
    assert "\x1b" not in outcome.out


def test_no_command_teaches_the_first_lesson():
    out = handscore(typed="glossary\n").out
    assert "Hits and misses" in out
    assert "producer's accuracy" in out


def test_drills_go_on_until_the_count_is_reached():
    out = handscore("drill", "--count", 3, "--skill", "f1", typed="skip\n" * 20).out
    assert out.count("scikit-learn prints") == 3


def test_a_score_wanted_to_three_decimals_is_asked_so():
    out = handscore("play", "a-thousand-wells", typed="skip\n" * 8).out
    assert "Precision for polluted, to 3 decimals:" in out
    assert "TP for polluted:" in out


def test_a_whole_question_takes_no_colon():
    out = handscore("play", "say-it", typed="skip\n" * 3).out
    assert "What does that say? ·" in out
    assert "?:" not in out and "calls.:" not in out


def test_a_curve_is_read_out_as_points_and_its_diagonal_as_a_guide():
    out = handscore("play", "rare-meteorites", typed="").out
    assert "A, as (FPR, TPR): (0.05, 0.8)." in out
    assert "A guide line, as (FPR, TPR): (0, 0), (1, 1)." in out

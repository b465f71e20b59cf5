"""One small validation set, to be saved in many ways."""

from tests.support.cli import handscore

PAIRS = (
    [("shale", "shale")] * 3
    + [("grès", "shale")]
    + [("shale", "grès")] * 2
    + [("grès", "grès")] * 4
)
LABELS, MATRIX = ["grès", "shale"], [[4, 1], [2, 3]]


def table(header="id,actual,predicted", row="{n},{a},{p}", pairs=PAIRS):
    rows = [row.format(n=n, a=a, p=p) for n, (a, p) in enumerate(pairs, 1)]
    return "\n".join([header, *rows]) + "\n"


def report(content, *options):
    return handscore("report", "-", "--json", *options, typed=content)


def counts(outcome):
    assert outcome.status == 0, outcome.err
    return outcome.json["labels"], outcome.json["matrix"]


def refusal(outcome):
    assert (outcome.status, outcome.out) == (2, "")
    return outcome.err

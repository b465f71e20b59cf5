"""The skills, mistakes and blanks of regression scores."""

from handscore.question.key import Skill, mistake_types

SKILLS = (
    Skill("mae", "mean absolute error"),
    Skill("mse", "mean squared error"),
    Skill("r2", "R² and the mean baseline"),
)
MISTAKE_TYPES = mistake_types(
    ("error-reversed", "subtracted the wrong way round", "mae"),
    ("signs-cancelled", "let plus and minus errors cancel", "mae"),
    ("errors-summed", "added up without averaging", "mae"),
    ("mae-mse-swapped", "swapped MAE and MSE", "mse"),
    ("doubled-not-squared", "doubled instead of squaring", "mse"),
    ("negative-square", "kept the minus sign in a square", "mse"),
    ("squared-after-mean", "squared after averaging", "mse"),
    ("root-taken", "gave the root of the MSE", "mse"),
    ("divided-by-one-less", "divided by n − 1", "mse"),
    ("mean-of-predictions", "took the mean of the predictions", "r2"),
    ("model-baseline-swapped", "swapped the model and the baseline", "r2"),
    ("r2-not-subtracted", "left the 1 − out of R²", "r2"),
    ("r2-from-mae", "built R² from absolute errors", "r2"),
    ("r2-as-correlation", "squared the correlation for R²", "r2"),
    ("r2-never-negative", "assumed that R² cannot be negative", "r2"),
)

COLUMNS = {"error": "measured − predicted", "squared": "error²"}
"""What can be asked of each sample, and its heading."""
SCORES = {"mean": "predicts", "mae": "MAE", "mse": "MSE", "r2": "R²"}
SUMMARIES = {
    "baseline.mean": "prediction of the mean baseline",
    "baseline.mae": "MAE of the mean baseline",
    "baseline.mse": "MSE of the mean baseline",
    "baseline.r2": "R² of the mean baseline",
    "model.mae": "MAE of the model",
    "model.mse": "MSE of the model",
    "model.r2": "R² of the model",
}
"""Each score's blank, and its label."""


def sample_label(noun: str, index: int, column: str) -> str:
    what = "error (measured − predicted)" if column == "error" else "squared error"
    return f"{what} for {noun} {index + 1}"

"""The worlds that drills are set in: their classes, measurements and stakes."""

from dataclasses import dataclass

SYNTHETIC = "Synthetic data."


@dataclass(frozen=True)
class Feature:
    name: str
    low: float
    high: float
    decimals: int


@dataclass(frozen=True)
class Cloud:
    """A synthetic class: the mean and spread of each feature, and how they go together."""

    x: tuple[float, float]
    y: tuple[float, float]
    correlation: float = 0.0
    weight: float = 1.0


@dataclass(frozen=True)
class Setting:
    title: str
    noun: str
    x: Feature
    y: Feature
    classes: dict[str, Cloud | int]
    """A cloud to draw from, or the class's code in `dataset`. Smaller drills take the first few."""
    stakes: str
    credit: str = SYNTHETIC
    dataset: str = ""
    lopsided: bool = False
    """The first class is always rare."""

    @property
    def plural(self) -> str:
        return f"{self.noun}s"


_GAMMA_RAY = Feature("gamma ray (API)", 0, 100, 0)

SETTINGS = {
    "dolomite": Setting(
        "Dolomite or sandstone",
        "rock",
        _GAMMA_RAY,
        Feature("density (g/cm³)", 2.2, 2.9, 2),
        {
            "dolomite": Cloud((32, 16), (2.66, 0.11), 0.2),
            "sandstone": Cloud((56, 19), (2.46, 0.12), 0.3),
        },
        "The dolomite is the reservoir, so a missed bed is missed pay.",
    ),
    "lithologies": Setting(
        "Which rock type",
        "rock",
        Feature("density (g/cm³)", 2.1, 3.1, 2),
        Feature("susceptibility (log SI)", -5.5, -1, 1),
        {
            "basalt": Cloud((2.80, 0.16), (-2.4, 0.75), 0.2),
            "granite": Cloud((2.65, 0.08), (-3.2, 0.85), 0.3),
            "sandstone": Cloud((2.43, 0.17), (-4.1, 0.70), 0.2),
        },
        "Each wrong call puts a wrong colour on the geological map.",
    ),
    "facies": Setting(
        "Facies from well logs",
        "bed",
        Feature("gamma ray (API)", 0, 160, 0),
        Feature("density (g/cm³)", 2.1, 2.95, 2),
        {
            "sandstone": Cloud((42, 20), (2.34, 0.11)),
            "siltstone": Cloud((78, 20), (2.46, 0.10)),
            "shale": Cloud((118, 22), (2.54, 0.12)),
            "limestone": Cloud((26, 15), (2.58, 0.10)),
            "dolomite": Cloud((42, 21), (2.76, 0.10)),
        },
        "Most wells have no core, so the logs must do.",
    ),
    "earthquakes": Setting(
        "Earthquake or noise",
        "trigger",
        Feature("frequency (Hz)", 0, 24, 1),
        Feature("duration (s)", 0, 50, 0),
        {"quake": Cloud((8, 4), (28, 10), -0.3), "noise": Cloud((14, 5), (16, 9), -0.1, 1.5)},
        "A false alarm wakes the duty seismologist; a miss leaves a hole in the catalogue.",
    ),
    "landslides": Setting(
        "Will the slope hold",
        "slope",
        Feature("slope angle (°)", 5, 50, 0),
        Feature("3-day rain (mm)", 0, 300, 0),
        {"unstable": Cloud((33, 7), (185, 55), -0.3), "stable": Cloud((23, 8), (115, 60), -0.2, 2)},
        "A false alarm closes a road; a miss leaves it open under a slide.",
    ),
    "screening": Setting(
        "Screening for a rare disease",
        "patient",
        Feature("age (years)", 30, 90, 0),
        Feature("blood marker (ng/mL)", 0, 12, 1),
        {"ill": Cloud((68, 11), (7.2, 2.3)), "healthy": Cloud((56, 13), (3.8, 1.9), 0.3, 5)},
        "A false alarm means one more test; a miss means no treatment.",
        lopsided=True,
    ),
    "spam": Setting(
        "Spam or wanted",
        "email",
        Feature("capital letters (%)", 0, 30, 1),
        Feature("links", -0.5, 16.5, 0),
        {"spam": Cloud((16, 6), (9, 3.5), 0.2), "wanted": Cloud((8, 5), (5, 3.2), 0.1, 1.5)},
        "Spam in the inbox is a nuisance; a wanted email in the bin can cost a job.",
    ),
    "wine": Setting(
        "Which wine",
        "wine",
        Feature("alcohol (%)", 10.8, 15, 2),
        Feature("malic acid (g/L)", 0.5, 6, 2),
        {"Barolo": 0, "Barbera": 2, "Grignolino": 1},
        "A wrong call puts the wrong name on the bottle.",
        "Real data: the UCI Wine set (M. Forina and others), as shipped with scikit-learn.",
        "wine",
    ),
    "iris": Setting(
        "Which iris",
        "flower",
        Feature("sepal length (cm)", 4.1, 8.1, 1),
        Feature("sepal width (cm)", 1.9, 4.5, 1),
        {"versicolor": 1, "virginica": 2, "setosa": 0},
        "It sees only the sepals, in which the species overlap.",
        "Real data: Edgar Anderson's irises (R. A. Fisher, 1936), as shipped with scikit-learn.",
        "iris",
    ),
    "breast-cancer": Setting(
        "Malignant or benign",
        "tumour",
        Feature("nucleus radius", 6, 26, 1),
        Feature("nucleus texture", 9, 35, 1),
        {"malignant": 0, "benign": 1},
        "A false alarm means a needless biopsy; a miss means a cancer left to grow.",
        "Real data: Breast Cancer Wisconsin (W. Wolberg, W. N. Street and O. Mangasarian), as "
        "shipped with scikit-learn.",
        "breast_cancer",
    ),
    "digits": Setting(
        "Handwritten digits",
        "digit",
        Feature("ink in top half (%)", 28, 72, 1),
        Feature("ink in middle (%)", 20, 85, 1),
        {"three": 3, "seven": 7, "one": 1, "four": 4, "nine": 9},
        "One misread digit sends a letter to the wrong town.",
        "Real data: UCI handwritten digits (E. Alpaydin and C. Kaynak), as shipped with "
        "scikit-learn.",
        "digits",
    ),
}

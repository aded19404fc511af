"""The scales that results are given on, and the choices that ask for them."""

CEFR_LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
TRAITS = ("cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions")
TRAIT_RANGE = (1.0, 5.0)
OUTPUTS = ("cefr", "scores", "edits")
MODES = ("minimal", "fluent")

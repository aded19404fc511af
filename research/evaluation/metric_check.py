"""Our GLEU and MaxMatch on other systems' outputs, beside the scores that were published for them."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from accelerate import Accelerator

from hubmodels.metrics.figures import table
from hubmodels.metrics.gleu import gleu, gleu_statistics
from hubmodels.metrics.m2 import summary
from hubmodels.metrics.maxmatch import maxmatch_counts
from hubmodels.training.data.correction_sets import load_jfleg, load_m2, read_lines

# From Ng et al. (2014), Junczys-Dowmunt et al. (2018) and Ge, Wei and Zhou (2018).
PUBLISHED = {
    "conll2014": {
        "conll2014_official/AMU": 35.01,
        "conll2014_official/CAMB": 37.33,
        "conll2014_official/CUUI": 36.79,
        "junczys2018/test2014.out": 57.53,
        "ge2018/conll/conll_base.txt": 57.95,
        "ge2018/conll/conll_fb_learning.txt": 61.34,
        "ge2018/conll/conll_fb.txt": 60.00,
    },
    "conll2014-10": {"ge2018/conll/conll_fb.txt": 75.72},
    "jfleg": {
        "junczys2018/jflegtest.out": 59.80,
        "ge2018/jfleg/jfleg_base.txt": 60.87,
        "ge2018/jfleg/jfleg_fb_learning.txt": 61.41,
        "ge2018/jfleg/jfleg_fb.txt": 62.42,
    },
}


def rescored(data: Path, name: str) -> Iterator[tuple[str, float, float]]:
    """Each output file for a benchmark, with its published score and ours."""
    benchmark = load_jfleg(data, "test") if name == "jfleg" else load_m2(data, name)
    for file, published in PUBLISHED[name].items():
        outputs = read_lines(data / "gec/system_outputs" / file)
        if benchmark.references:
            yield file, published, 100 * gleu(gleu_statistics(benchmark.sources, outputs, benchmark.references))
        else:
            yield file, published, 100 * summary(maxmatch_counts(outputs, benchmark.annotations))["f_score"]


def results(accelerator: Accelerator, options: Namespace) -> str:
    rows = [
        [name, f"`{file}`", f"{published:.2f}", f"{ours:.2f}"]
        for name in PUBLISHED
        for file, published, ours in rescored(options.data, name)
    ]
    return table(["Benchmark", "Output", "Published", "Ours"], rows)

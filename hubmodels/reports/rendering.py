"""HTML from Jinja templates. Every value is escaped, unless it came from another template."""

from importlib.resources import files
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from hubmodels.assessment.records import shown_mark
from hubmodels.reports import feedback, pieces
from hubmodels.rules import code_of, title_of
from hubmodels.text.counting import count_words


def _source(name: str) -> str:
    folder, _, file = name.rpartition("/")
    return files("hubmodels").joinpath(folder, "templates", file).read_text("utf-8")


_ENVIRONMENT = Environment(
    loader=FunctionLoader(_source),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters.update(counted=feedback.counted, code=code_of, title_of=title_of, shown_mark=shown_mark)
_ENVIRONMENT.filters.update(percent="{:.0%}".format, count_words=count_words)
_ENVIRONMENT.globals.update(feedback=feedback, pieces=pieces)


def render(template: str, /, **values: Any) -> Markup:
    """Fill a template. "ui/essay.html" is `hubmodels/ui/templates/essay.html`."""
    return Markup(_ENVIRONMENT.get_template(template).render(values))


def render_file(template: str, /, **values: Any) -> bytes:
    """A whole page, to save. A character that UTF-8 cannot hold becomes a question mark."""
    return render(template, **values).encode("utf-8", "replace")


def macros(template: str) -> Any:
    """A template's macros, as functions that return HTML."""
    return _ENVIRONMENT.get_template(template).module

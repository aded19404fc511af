"""HTML, as Moodle, Canvas, Google Docs and Word save it."""

import re

import lxml.html

from hubmodels.documents.prose import COMMENTS, HIDDEN, NOTES, PICTURES, Prose, prose

_BLOCKS = "p div h1 h2 h3 h4 h5 h6 li td th dt dd blockquote pre section article".split()
_NOT_SHOWN = "//head | //title | //script | //style | //template | //del"
_MAX_SPAN = 1000
# Text that is pasted from Word can hold these, and lxml refuses them.
_CONTROL = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#0*([12]?\d|3[01]|x0*1?[\da-f]);", re.IGNORECASE)
_STYLE = "translate(@style, ' ', '')"


def _linked(*names: str) -> str:
    """Word processors put each comment or note in a `div` at the end, with a link to it and a link back."""
    mark = " or ".join(f"starts-with(@href, '#{name}')" for name in names)
    return f"//a[{mark}] | //a[({mark}) and contains(@href, 'ref')]/ancestor::div[1]"


_PARTS = {
    COMMENTS: f"{_linked('cmnt', '_msocom')} | //div[contains({_STYLE}, 'mso-element:comment')]",
    NOTES: _linked("ftnt", "_ftn", "_edn"),
    HIDDEN: f"//*[@hidden or contains({_STYLE}, 'display:none')][normalize-space()]",
    PICTURES: "//img",
}


def html_page(markup: str) -> lxml.html.HtmlElement:
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # A browser reads on after these tags, where lxml would stop.
    markup = re.sub(r"</(html|body)\b[^<>]*>", "", markup, flags=re.IGNORECASE)
    markup = _CONTROL.sub(" ", markup)
    return lxml.html.document_fromstring(f"<html>{markup}".encode("utf-8", "replace"), parser)


def html_tables(markup: str) -> list[list[list[str]]]:
    """The text of each cell, by table and row."""

    def cells(row: lxml.html.HtmlElement) -> list[str]:
        found = []
        for cell in row.xpath("td | th"):
            span = cell.get("colspan", "")
            found.append(html_prose(lxml.html.tostring(cell, encoding="unicode", with_tail=False)).text)
            found += [""] * (min(int(span), _MAX_SPAN) - 1 if span.isdecimal() else 0)
        return found

    tables = html_page(markup).xpath("//table[not(ancestor::table)]")
    return [[cells(row) for row in table.xpath("tr | */tr")] for table in tables]


def html_prose(markup: str, skips: str = "//head") -> Prose:
    """`skips` is an XPath to further elements that are not the writer's."""
    page = html_page(markup)

    def dropped(expression: str) -> int:
        elements = [element for element in page.xpath(expression) if element is not page]
        for element in elements:
            element.drop_tree()
        return len(elements)

    dropped(f"{skips} | {_NOT_SHOWN}")
    parts = {kind: dropped(expression) for kind, expression in _PARTS.items()}
    for element in page.iter():
        is_laid_out = bool(element.xpath("ancestor-or-self::pre"))
        text, tail = (re.sub(r"[ \t\r\n\xa0]+", " ", part or "") for part in (element.text, element.tail))
        edge = "\u2029" if element.tag in _BLOCKS else "\n" if element.tag == "br" else ""
        element.text = ("" if element.tag == "br" else edge) + (element.text or "" if is_laid_out else text)
        element.tail = edge + tail
    return prose(re.sub(r" *\n *", "\n", page.text_content()).split("\u2029"), parts)

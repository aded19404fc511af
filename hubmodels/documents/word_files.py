"""Word and OpenDocument files."""

from collections.abc import Iterator
from typing import Any

import docx
import odfdo
from docx.oxml.ns import nsmap, qn
from lxml import etree

from hubmodels.documents.office import office_file, without_broken_links
from hubmodels.documents.prose import COMMENTS, FURNITURE, HIDDEN, NOTES, OBJECTS, PICTURES, PLACEHOLDERS, Prose, prose

_ON = "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
_PLACEHOLDER = f"ancestor::w:sdt[1]/w:sdtPr/w:showingPlcHdr{_ON}"
# Deleted text, a second copy for older programs, and the small print of a pronunciation guide.
_ABSENT = "ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'] or ancestor::w:rt"
_WORD_PARTS = {
    COMMENTS: ".//w:commentReference",
    NOTES: ".//w:footnoteReference | .//w:endnoteReference",
    PICTURES: ".//pic:pic | .//*[local-name()='imagedata']",
    OBJECTS: ".//w:altChunk | .//w:subDoc | .//w:object | .//m:oMath | .//c:chart | .//dgm:relIds",
}
_CHARACTERS = {qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): "\t", qn("w:ptab"): "\t", qn("w:noBreakHyphen"): "-"}
_ODT_PARTS = {
    COMMENTS: "//office:annotation",
    NOTES: "//text:note",
    PICTURES: "//draw:image",
    OBJECTS: "//draw:object | //draw:object-ole",
    PLACEHOLDERS: "//text:placeholder",
    HIDDEN: "//text:hidden-text | //text:section[@text:display='none']",
}


def _path(expression: str) -> etree.XPath:
    return etree.XPath(expression, namespaces=nsmap)


def docx_prose(data: bytes) -> Prose:
    document = docx.Document(without_broken_links(office_file(data)))
    body = document.element.body
    hiding_styles = set(document.styles.element.xpath(f"w:style[w:rPr/w:vanish{_ON}]/@w:styleId"))
    parts: dict[str, object] = {kind: body.xpath(expression) for kind, expression in _WORD_PARTS.items()}
    margins = (rel.target_part for rel in document.part.rels.values() if rel.reltype.endswith(("/header", "/footer")))
    parts[FURNITURE] = any(part.element.xpath(".//w:t[normalize-space()]") for part in margins)
    runs = _path(f".//w:r[not({_ABSENT})]")
    is_placeholder = _path(_PLACEHOLDER)
    switches = _path("w:rPr/w:vanish")
    is_hidden = _path(f"w:rPr/w:vanish{_ON}")
    styles = _path("w:rPr/w:rStyle/@w:val | ancestor::w:p[1]/w:pPr/w:pStyle/@w:val")
    runs_on = _path("w:pPr/w:rPr/w:del | w:pPr/w:rPr/w:moveFrom")
    paragraphs: list[list[str]] = [[]]
    for paragraph in body.xpath(".//w:p"):
        # A text box is a paragraph inside another, and gets its own turn.
        for run in (run for run in runs(paragraph) if next(run.iterancestors(paragraph.tag)) is paragraph):
            text = "".join(_characters(run))
            hidden = is_hidden(run) if switches(run) else hiding_styles.intersection(styles(run))
            if kind := PLACEHOLDERS if is_placeholder(run) else HIDDEN if hidden else None:
                parts[kind] = parts.get(kind) or text.strip()
            else:
                paragraphs[-1].append(text)
        if not runs_on(paragraph):
            paragraphs.append([])
    return prose(map("".join, paragraphs), parts)


def _characters(run: Any) -> Iterator[str]:
    for child in run:
        if child.tag == qn("w:t"):
            yield child.text or ""
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        else:  # Word keeps an emoji's plain form as the fallback for older programs.
            yield from (text.text or "" for text in child.iterfind(f"{{*}}Fallback/{qn('w:t')}"))


def odt_prose(data: bytes) -> Prose:
    document = odfdo.Document(office_file(data))
    body = document.body
    for change in body.get_elements("//text:tracked-changes"):
        change.delete()
    parts: dict[str, object] = {kind: body.get_elements(expression) for kind, expression in _ODT_PARTS.items()}
    for element in body.get_elements(" | ".join(_ODT_PARTS.values())):
        element.delete()
    margins = document.styles.root.get_elements("//style:master-page//text:p")
    parts[FURNITURE] = any(paragraph.inner_text.strip() for paragraph in margins)
    for link in body.get_elements("//text:a"):
        link.tag = "text:span"  # odfdo would add the address to the text.
    paragraphs = body.get_elements("//text:p | //text:h")
    # A frame leaves its paragraph with its alt text. The paragraphs in it are already listed.
    for frame in body.get_elements("(//text:p | //text:h)//draw:*"):
        frame.delete()
    return prose((paragraph.inner_text for paragraph in paragraphs), parts)

"""Writes each formula once, on one line: as its TeX source, or else from its MathML."""

import re

from lxml.html import HtmlElement

from ingest.extract.visible.elements import Elements, set_text, shown_text

_SIMPLE = re.compile(r"\d+(?:\.\d+)?|\w|\(.*\)|")
_INVISIBLE_OPERATORS = re.compile("[\u2061-\u2064]")
_DISPLAY_STYLE = re.compile(r"\{\\(?:display|text)style (.*)\}", re.DOTALL)
_PATTERNS = {
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "mover": "{}^{}",
    "munder": "{}_{}",
    "munderover": "{}_{}^{}",
    "mroot": "{}^(1/{})",
}
_SEPARATORS = {"mtable": "; ", "mtr": ", ", "mfenced": ", "}


def write_formulas(page: Elements) -> None:
    """Afterwards each is a `math` element that holds only text."""
    scripts, containers = page.matching("script[type^='math/tex']"), page.with_tag("mjx-container")
    for script in scripts:
        script.tag = "math"
    for container in containers:
        source = container.find(".//*[@data-latex]")
        if (mathml := container.find(".//math")) is not None:
            container[:] = [mathml]
        elif source is not None:
            container.tag = "math"
            set_text(container, source.get("data-latex", ""))
    for formula in [*scripts, *(e for e in containers if e.tag == "math"), *page.with_tag("math")]:
        sources = (e.text for e in formula.iter("annotation") if "tex" in e.get("encoding", "tex").lower())
        text = (next(sources, None) or formula.get("alttext") or _linear(formula)).strip()
        set_text(formula, styled[1] if (styled := _DISPLAY_STYLE.fullmatch(text)) else text)


def _linear(element: HtmlElement) -> str:
    tag = str(element.tag)
    if tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if not len(element):
        return _INVISIBLE_OPERATORS.sub("", shown_text(element))
    parts = [_linear(child) for child in element]
    if tag in _PATTERNS and len(parts) == _PATTERNS[tag].count("{}"):
        return _PATTERNS[tag].format(*map(_grouped, parts))
    if tag in _SEPARATORS:
        joined = _SEPARATORS[tag].join(parts)
        return joined if tag == "mtr" else f"{element.get('open', '(')}{joined}{element.get('close', ')')}"
    text = ""
    for part in filter(None, parts):
        # 1 and 1/2 must not read as 11/2, nor x^2 and y as x^2y.
        runs_on = (
            text[-1:].isalnum()
            and part[0].isalnum()
            and not (text.isdigit() and len(part) == 1 and part.isalpha())
        )
        text += f" {part}" if runs_on else part
    return f"√{_grouped(text)}" if tag == "msqrt" else text


def _grouped(part: str) -> str:
    return part if _SIMPLE.fullmatch(part) and part.count("(") < 2 else f"({part})"

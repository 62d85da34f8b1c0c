"""Every row of a table stands alone, and a table that only lays out a page is no table."""

import pytest

from ingest.config.schema import ExtractConfig
from ingest.extract.body.read import read_body
from ingest.extract.dom import parse_html


def lines(html):
    return read_body(
        parse_html(html), "https://acme.test/", ExtractConfig(selector="body")
    ).markdown.splitlines()


def test_spans_are_repeated_and_header_rows_are_joined():
    assert lines(
        "<table><caption>Valves</caption>"
        "<tr><th rowspan=2>Model<th colspan=2>Price<tr><th>Net<th>Gross"
        "<tr><td rowspan=2>V1<td>100<td>120<tr><td colspan=2>On request"
        "<tr><td colspan=3>Discontinued</table>"
    ) == [
        "Valves",
        "",
        "| Model | Price Net | Price Gross |",
        "| --- | --- | --- |",
        "| V1 | 100 | 120 |",
        "| V1 | On request | On request |",
        "| Discontinued |  |  |",
    ]


def test_names_and_values_get_no_header():
    assert lines("<table><tr><th>Weight<td>2 kg<tr><th>Ports<td><ul><li>HDMI<li>A|B</ul></table>") == [
        "|  |  |",
        "| --- | --- |",
        "| Weight | 2 kg |",
        "| Ports | HDMI; A\\|B |",
    ]


@pytest.mark.parametrize(
    ("icon", "text"),
    [
        ('<svg aria-label="Included"></svg>', "Included"),
        ("<svg><title>Not included</title></svg>", "Not included"),
        ('<img src="a.svg" alt="支持">', "支持"),
        ('<img src="/icons/tick.svg">', "✓"),
        ('<i class="bi bi-x"></i>', "✗"),
        ('<svg><use href="#icon-check"></use></svg>', "✓"),
        ('<span class="material-icons">close</span>', "✗"),
        ('<span aria-label="Yes"><svg><path></path></svg></span>', "Yes"),
    ],
)
def test_an_icon_in_a_cell_is_read(icon, text):
    assert lines(f"<table><tr><th>Feature<th>Pro<tr><td>SSO<td>{icon}</table>")[-1] == f"| SSO | {text} |"


def test_divs_with_table_roles_are_a_table():
    row = '<div role="row"><div role="{0}">{1}</div><div role="{0}">{2}</div></div>'
    html = (
        f'<div role="table">{row.format("columnheader", "Plan", "Seats")}{row.format("cell", "Pro", 5)}</div>'
    )
    assert lines(html) == ["| Plan | Seats |", "| --- | --- |", "| Pro | 5 |"]


def test_a_layout_table_is_read_as_blocks():
    html = "<table><tr><td><h1>Lamp</h1><p>Bright.<td><p>Red.<tr><td>a<td>b</table>"
    assert list(filter(None, lines(html))) == ["# Lamp", "Bright.", "Red.", "a b"]


def test_absurd_spans_stay_small():
    html = "<table><tr><th>A<th>B<tr><td colspan=99999999 rowspan=99999999>x<td colspan=-1>y</table>"
    assert lines(html)[-1] == "| x | x | y |"

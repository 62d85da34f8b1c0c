import pytest

from tests.restructure.arrange.plans import arrange, section

BATTERY = "- Battery: Lithium battery\n- Cover: 2-year warranty"


def laid_out(cells, layout, columns=0, start=1, stop=99):
    return arrange(cells.split("; "), section(start, layout=layout, columns=columns), section(stop)).text


@pytest.mark.parametrize(
    ("cells", "layout", "columns", "markdown"),
    [
        ("Steel body; Cool handle", "list", 0, "- Steel body\n- Cool handle"),
        ("Steel body\nCool handle", "list", 0, "- Steel body\n- Cool handle"),
        ("To descale:; Fill it.; Boil it.", "steps", 0, "To descale:\n\n1. Fill it.\n2. Boil it."),
        ("Step 3: Fill it.; Step 4: Boil it.", "steps", 0, "- Step 3: Fill it.\n- Step 4: Boil it."),
        ("Colour; Red; Base:; Round; Cord; 75 cm", "pairs", 0, "- Colour: Red\n- Base: Round\n- Cord: 75 cm"),
        ("Battery; Lithium battery; Cover; 2-year warranty", "pairs", 0, BATTERY),
        ("容量; 1.7 升; 颜色：; 红色", "pairs", 0, "- 容量: 1.7 升\n- 颜色：红色"),
        (
            "Model; Weight; K3; 900 g; K4; 1.2 kg; K5; N/A",
            "table",
            2,
            "| Model | Weight |\n| --- | --- |\n| K3 | 900 g |\n| K4 | 1.2 kg |\n| K5 | N/A |",
        ),
        (
            "Feature; K3; K4; Price; $90; $120; Timer; No; Yes",
            "table",
            3,
            "| Feature | K3 | K4 |\n| --- | --- | --- |\n| Price | $90 | $120 |\n| Timer | No | Yes |",
        ),
    ],
)
def test_cells_that_fit_are_laid_out(cells, layout, columns, markdown):
    assert laid_out(cells, layout, columns) == markdown


@pytest.mark.parametrize(
    ("cells", "layout", "columns"),
    [
        ("Model; Weight; Price; K3; 1 kg; $90; K4; 2 kg; $120; K5; 3 kg; $150", "table", 2),
        ("Model; Weight; Price; K3; 1 kg; $90; K4; 2 kg; $120; K5; 3 kg; $150", "table", 4),
        ("Model; Weight; Price; K3; 1 kg; $90; K4; 2 kg; $120; K5; 3 kg; $150", "table", 6),
        ("Model; Weight; Price; K3; $90; K4; 2 kg; $120; New", "table", 3),
        ("Model; Size; K3; 20 cm; K4; 2 kg", "table", 2),
        ("K3; $90; K4; $120", "table", 2),
        ("Fast; Quiet; Light; Strong", "table", 2),
        ("Fast; Quiet; Light; Strong", "pairs", 0),
        ("900+; Shops; 12; Countries", "pairs", 0),
        ("Red; Weight; Heavy; Colour", "pairs", 0),
        ("Model; Weight; K3; 1 kg", "pairs", 0),
        ("Weight; 1 kg; Cord", "pairs", 0),
        ("Board S55; Board S65; Board S75; Board S86", "pairs", 0),
        ("Brand; Acme; Width; 20 cm", "table", 2),
        ("Fill it.; Warning: it gets hot.; Boil it.", "steps", 0),
        ("K3; $90; K4; $120", "list", 0),
        ("Refills; per month", "list", 0),
        ("$90; $120", "steps", 0),
        ("Fill it.; ```\nboil\n```", "steps", 0),
    ],
)
def test_other_cells_stay_as_they_are(cells, layout, columns):
    assert laid_out(cells, layout, columns) == cells.replace("; ", "\n\n")


def test_pairs_cut_one_cell_late_stay_as_they_are():
    assert ":" not in laid_out("900+; Shops; 12; Countries; 40; Years in trade", "pairs", start=2, stop=6)
    assert ":" not in laid_out("Our numbers; 500+; Customers; 20; Countries; 99%; Uptime", "pairs", stop=7)


def test_a_dropped_button_is_no_cell():
    cells = ["Weight", "1 kg", "Add to cart", "Cord", "75 cm"]
    assert arrange(cells, section(1, layout="pairs"), drop=[3]).text == "- Weight: 1 kg\n- Cord: 75 cm"

"""The trees that weigh a page's blocks, and the rules that keep a card whole."""

import random
from itertools import product
from math import exp

import numpy as np
import pytest

from ingest.extract.body.cards import cards_of, keep_cards_whole, keep_names_of_prices
from ingest.extract.body.model import MOST_LEAVES, SCORE_UNIT, Model
from ingest.extract.body.outline import Outline
from ingest.extract.body.signals import Signals, signals_of
from ingest.extract.dom import parse_html
from ingest.extract.markdown.walk import blocks_of

THRESHOLDS = {"price": [0], "heading": [0], "size": [-1, 0, 2, 2.5], "linked": [1, 3], "page size": [1, 2, 3]}


def outline(html):
    return Outline(blocks_of([parse_html(html)], "https://acme.test/"))


def random_tree(draw, leaves):
    if leaves == 1:
        return draw.randint(-99, 99)
    name, lower = draw.choice(list(THRESHOLDS)), draw.randrange(1, leaves)
    return name, draw.choice(THRESHOLDS[name]), random_tree(draw, lower), random_tree(draw, leaves - lower)


def walk(tree, values):
    while not isinstance(tree, int):
        name, threshold, lower, higher = tree
        tree = lower if values[name] <= threshold else higher
    return tree


@pytest.mark.parametrize("blocks", [1, 1500])
def test_the_chances_are_those_of_walking_each_tree(blocks):
    draw = random.Random(blocks)
    trees = [random_tree(draw, leaves) for leaves in range(1, MOST_LEAVES + 1)]
    marks = [frozenset(draw.sample(["price", "heading", "other"], draw.randint(0, 3))) for _ in range(blocks)]
    measures = {name: np.array([draw.randint(-2, 4) for _ in marks], float) for name in ("size", "linked")}
    expected = []
    for index, row in enumerate(marks):
        values = {"page size": 2, "price": "price" in row, "heading": "heading" in row}
        values |= {name: column[index] for name, column in measures.items()}
        expected.append(1 / (1 + exp(-SCORE_UNIT * sum(walk(tree, values) for tree in trees))))
    assert Model(trees).chances(Signals(marks, measures, {"page size": 2})).tolist() == pytest.approx(
        expected
    )


@pytest.mark.parametrize(
    ("mark", "texts"),
    [
        (
            "price",
            {"$5": True, "5 lamps": False, "每盏49元": True, "Rs.80": True, "Hours 9": False, "9 EUR": True},
        ),
        ("first person", {"I agree": True, "I do": True, "Wi fi": False, "On my desk": True}),
        ("site talk", {"Log in": True, "A log": False, "in a fire": False, "版权所有": True}),
    ],
)
def test_a_phrase_marks_the_block_that_has_it_and_no_other(mark, texts):
    marks = signals_of(outline("".join(f"<p>{text}</p>" for text in texts))).marks
    assert [mark in row for row in marks] == list(texts.values())


def test_a_card_is_kept_or_dropped_whole_whatever_the_model_chose():
    page = outline(
        "".join(f"<div><h3>Lamp {n}</h3><p>Brass, in {n} parts</p><p>${n}9</p></div>" for n in (2, 3))
    )
    marks = signals_of(page).marks
    for chosen in product([False, True], repeat=6):
        kept = list(chosen)
        keep_cards_whole(page, marks, cards_of(page, marks), kept)
        assert kept == [kept[0]] * 3 + [kept[3]] * 3
        assert kept[2] >= chosen[2]
        assert kept[5] >= chosen[5]


def test_a_price_outside_any_card_brings_its_name_and_not_a_button():
    page = outline('<p><a href="/a">Lamp A</a></p><p><a href="/cart">Add to cart</a></p><p>$49</p>')
    kept = [False, False, True]
    keep_names_of_prices(page, signals_of(page).marks, kept)
    assert kept == [True, False, True]

"""Runs the site file and the code of docs/chatbots.md, as the page has them."""

import re
from functools import partial
from pathlib import Path

import pinecone
from google import genai
from ruamel.yaml import YAML

from tests.world import html

PAGE = (Path(__file__).parents[2] / "docs/chatbots.md").read_text("utf-8")
OFFER = (
    '<script type="application/ld+json">{"@type": "Product", "name": "%s", "offers": {"price": %d}}</script>'
)


def block(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_langchain_retriever_reads_and_filters_what_a_run_stored(world, monkeypatch, capsys):
    shown = YAML(typ="safe").load(block("yaml"))
    world.settings |= {"restructure": "none", "mirror": "none"}
    world.settings |= {key: world.settings.get(key, {}) | shown[key] for key in shown.keys() - {"start"}}
    world.site.publish(
        "/help/warranty", html("Warranty", "<p>The warranty is two years long, parts included.</p>")
    )
    for name, price in (("pen", 40), ("board", 900)):
        body = f"<p>Our {name} writes in four colours and ships from stock.</p>"
        world.site.publish(f"/products/{name}", html(name, body, OFFER % (name, price)))
    world.run()
    for name in ("GEMINI_API_KEY", "PINECONE_API_KEY"):
        monkeypatch.setenv(name, world.env[name])
    monkeypatch.setattr(genai, "Client", partial(genai.Client, http_options={"base_url": world.gemini.url}))
    monkeypatch.setattr(pinecone, "Pinecone", partial(pinecone.Pinecone, host=world.pinecone.url))

    names = {"__name__": "chatbot"}
    exec(block("python"), names)
    printed = capsys.readouterr().out
    assert printed.startswith(f"{world.site.url}/help/warranty Warranty\n\nThe warranty is two years long")
    filtered = [eval(code, names).invoke("colours") for code in re.findall(r"`(SiteRetriever\(.*?)`", PAGE)]
    assert [{found.metadata["title"] for found in each} for each in filtered] == [{"pen", "board"}, {"pen"}]

"""Linked documents, from the crawl to the index."""

from tests.extract.files import docx, pdf
from tests.world import html, prose


def test_linked_documents_are_known_by_their_bytes_and_a_damaged_one_keeps_its_last_version(world):
    world.settings |= {"restructure": "none", "mirror": "none", "follow_links": 1}
    terms = docx("<w:p><w:r><w:t>The warranty lasts two years.</w:t></w:r></w:p>")
    files = {"/terms.docx": terms, "/download/8": pdf(["The mount carries eighty kilograms."])}
    for path, body in files.items():
        world.site.publish(path, body, listed=False)
    links = "".join(f'<a href="{path}">file</a>' for path in files)
    world.site.publish("/files", html("Files", f"<p>{prose(1)}</p>{links}"))
    world.run()
    assert "two years" in world.text("/terms.docx") and "eighty kilograms" in world.text("/download/8")
    world.site.publish("/terms.docx", terms[:-30], listed=False)
    (problem,) = world.run(None, recheck=True).problems
    assert problem.url.endswith("/terms.docx") and "cannot be read" in problem.reason
    assert "two years" in world.text("/terms.docx")

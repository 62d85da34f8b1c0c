"""What docs/architecture.md says and import-linter cannot check."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import ingest

SOURCE = Path(ingest.__file__).parent
PROVIDERS = {"gemini", "openai", "pinecone", "pgvector", "local", "drive", "folder", "none"}


@pytest.fixture(scope="module")
def nodes():
    trees = {
        path.relative_to(SOURCE).as_posix(): ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")
    }
    return [(name, node) for name, tree in trees.items() for node in ast.walk(tree)]


def test_only_the_adapters_and_the_schema_test_a_providers_name(nodes):
    def names_a_provider(test):
        constants = {node.value for node in ast.walk(test) if isinstance(node, ast.Constant)}
        return "provider" in ast.unparse(test) and not PROVIDERS.isdisjoint(constants)

    files = {
        name for name, node in nodes if isinstance(node, ast.Compare | ast.Match) and names_a_provider(node)
    }
    assert {name for name in files if not name.startswith("config/")} == {"app/adapters.py"}


def test_no_public_class_name_means_two_things(nodes):
    names = Counter(node.name for _, node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []

"""No two classes of the server share a name, so that a name in the code or in a traceback means one thing."""

import ast
from collections import Counter
from pathlib import Path

import chalicelib

# docs/python.md promises the engine's `Analysis`, and the OpenAPI document promises the reply's.
PROMISED_TWICE = {"Analysis": 2}


def test_no_two_classes_share_a_name():
    modules = (ast.parse(path.read_text(encoding="utf-8")) for path in Path(chalicelib.__path__[0]).rglob("*.py"))
    names = Counter(node.name for module in modules for node in module.body if isinstance(node, ast.ClassDef))
    assert {name: count for name, count in names.items() if count > 1} == PROMISED_TWICE

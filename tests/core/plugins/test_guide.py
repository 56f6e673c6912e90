"""docs/plugins.md: its code runs, and it leaves out no hook."""

import ast
import importlib
import inspect
import re
import sys

import pytest
from support.plugin_kit import ROOT

from fudgelog.core import Table
from fudgelog.core._plugins.guards import HOOKS
from fudgelog.core.testing import Scenario

GUIDE = (ROOT / "docs" / "plugins.md").read_text("utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
MODULES = {re.match(r"# (\w+)\.py\n", block)[1]: block for block in BLOCKS}
EXAMPLES = {path.name: path.read_text("utf-8") for path in ROOT.glob("examples/*/*.py")}


@pytest.mark.parametrize("name", [name for name in MODULES if name.startswith("test_")])
def test_the_guides_tests_pass(name, tmp_path, monkeypatch, request):
    for module, source in MODULES.items():
        (tmp_path / f"{module}.py").write_text(source, "utf-8")
        request.addfinalizer(lambda module=module: sys.modules.pop(module, None))
    monkeypatch.syspath_prepend(tmp_path)
    tests = [one for key, one in vars(importlib.import_module(name)).items() if key[:5] == "test_"]
    assert tests
    for test in tests:
        test(*map(request.getfixturevalue, inspect.signature(test).parameters))


def test_every_block_is_a_test_or_has_one():
    assert len(MODULES) == len(BLOCKS)
    for name in MODULES:
        assert name.startswith("test_") or f"import {name}\n" in MODULES[f"test_{name}"]


@pytest.mark.parametrize("name", [*MODULES, *sorted(EXAMPLES)])
def test_only_public_names_are_used(name):
    for node in ast.walk(ast.parse((MODULES | EXAMPLES)[name])):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("fudgelog."):
            assert "._" not in node.module
            assert {one.name for one in node.names} <= {
                *importlib.import_module(node.module).__all__
            }
        if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            assert ast.unparse(node.value) == "self"


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_is_given_with_its_arguments(hook):
    assert f"| `{hook}({', '.join(inspect.signature(HOOKS[hook]).parameters)})` |" in GUIDE


@pytest.mark.parametrize("kind", [Table, Scenario])
def test_every_member_is_described(kind):
    members = [name for name in vars(kind) if not name.startswith("_")]
    assert [name for name in members if not re.search(f"`{name}[(`]", GUIDE)] == []

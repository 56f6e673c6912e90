"""The package that `fudge plugins new` writes."""

import re
import tempfile
from importlib import metadata, resources
from pathlib import Path

from fudgelog.core import Refusal


def write_plugin(folder: Path) -> str:
    from jinja2 import Template

    name = folder.absolute().name
    if not re.fullmatch("[a-z][a-z0-9]*([-_][a-z0-9]+)*", name):
        raise Refusal(f"'{name}' can't name a plugin.", "Use small letters and dashes: my-rule.")
    if metadata.distribution("fudgelog").entry_points.select(group="fudgelog", name=name):
        raise Refusal(f"A bundled plugin is called {name}.", "Choose another name.")
    # The prefix keeps a plugin called `random` from hiding a standard module.
    module = f"fudgelog_{name.replace('-', '_')}"
    files = {
        "pyproject.toml": "pyproject.toml.jinja",
        "README.md": "README.md.jinja",
        f"{module}.py": "plugin.py.jinja",
        f"test_{module}.py": "test.py.jinja",
    }
    if folder.exists():
        raise Refusal(f"{folder} already exists.", "Choose another name.", code="file-exists")
    try:
        with tempfile.TemporaryDirectory(dir=folder.absolute().parent) as scratch:
            (draft := Path(scratch) / name).mkdir()
            for target, source in files.items():
                text = (resources.files(__package__) / "templates" / source).read_text("utf-8")
                template = Template(text, keep_trailing_newline=True)
                (draft / target).write_text(template.render(name=name, module=module), "utf-8")
            draft.rename(folder)
    except OSError as error:
        raise Refusal(f"Can't create {folder}: {error.strerror}.", code="file-error") from error
    return name

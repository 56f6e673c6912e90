"""Checking a file that may be either a campaign or an export of one."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ._base.files import application_id
from ._base.progress import Progress
from ._campaign import Campaign, PathArgument
from ._plugins.installed import installed_plugins
from ._store.chain import Verified
from ._store.jsonl import verify_export

if TYPE_CHECKING:
    from ._audit.findings import Audit


def verify_file(
    path: PathArgument, receipt: str | None = None, *, progress: Progress | None = None
) -> Verified:
    """Verify a campaign or a JSONL export, whichever the file is."""
    if application_id(Path(path)) is None:
        return verify_export(Path(path), receipt, progress)
    with Campaign(path) as campaign:
        return campaign.verify(receipt, progress=progress)


def audit_file(
    path: PathArgument,
    *,
    plugins: Mapping[str, object] | None = None,
    progress: Progress | None = None,
) -> "Audit":
    """Audit a campaign or a JSONL export, the players' too. `plugins` count as installed."""
    from ._audit.auditor import audit_export

    if application_id(Path(path)) is None:
        return audit_export(Path(path), installed_plugins(plugins or {}), progress)
    with Campaign(path, plugins=plugins) as campaign:
        return campaign.audit(progress=progress)

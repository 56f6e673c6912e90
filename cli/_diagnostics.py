"""Diagnostics on standard error. structlog is slow to import, so only -v brings this in."""

import logging
import sys

import structlog

from ._session import Session
from ._terminal import safe


def start_logging(session: Session, command: str | None, *, debug: bool, json: bool) -> None:
    """Every line carries the campaign, the command and a `seq`: the last, or the one written."""
    plain = structlog.processors.LogfmtRenderer(
        key_order=["timestamp", "level", "event", "campaign", "command", "seq"]
    )
    session.logger = structlog.wrap_logger(
        structlog.PrintLogger(sys.stderr),
        wrapper_class=structlog.make_filtering_bound_logger(
            logging.DEBUG if debug else logging.INFO
        ),
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer() if json else lambda *line: safe(plain(*line)),
        ],
    ).bind(campaign=None, command=command, seq=None)
    if command not in ("new", "demo", "restore") and session.has_campaign():
        session.logger = session.logger.bind(campaign=str(session.find()), seq=session.campaign.seq)
    session.logger.info("command started")

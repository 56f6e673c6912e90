"""The program's commands, sub-commands included."""

import click

from fudgelog.cli._main import program
from fudgelog.cli._session import Session


def every_command(group=program, words=()):
    ctx = click.Context(group, obj=Session())
    for name in group.list_commands(ctx):
        command = group.get_command(ctx, name)
        yield (*words, name), command
        if isinstance(command, click.Group):
            yield from every_command(command, (*words, name))

"""The `occam-sym` command. Each subcommand is the `command` of its own module, which imports late."""

import sys
from importlib import import_module

import click

from occam_sym import __version__
from occam_sym.cli import outputs
from occam_sym.errors import InputError
from occam_sym.files import BROKEN_PIPE, discard_output

BAD_INPUT = 2
INTERRUPTED = 130

COMMANDS = [
    "prove",
    "check",
    "read",
    "init",
    "verify",
    "lemmas",
    "bound",
    "relax",
    "latex",
    "eval",
    "audit",
    "vectors",
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return outputs.guarded(import_module(f"occam_sym.cli.{cmd_name}").command)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            discard_output(sys.stdout)
            discard_output(sys.stderr)
            ctx.exit(BROKEN_PIPE)
        except (InputError, OSError) as error:
            click.echo(f"error: {error}", err=True)
            ctx.exit(BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("interrupted", err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="occam-sym")
def main() -> None:
    """Check, evaluate and typeset generalization bounds.

    Exit status: 0 nothing refuted or open, 1 something refuted, 2 bad input, 3 something left open.
    """


def run() -> None:
    main(prog_name="occam-sym")

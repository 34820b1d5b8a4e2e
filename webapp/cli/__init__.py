"""The `tidelife` command. Each subcommand is imported only when it is asked for."""

import sys
from importlib import import_module

import click

from domain.errors import TidelifeError
from webapp.cli.output import let_streams_take_any_letter
from webapp.processes.spawn import gc_frozen

COMMANDS = ("serve", "life", "ocean", "still-lifes")
HELP = ("-h", "--help")
INTERRUPTED = 130


class Tidelife(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        with gc_frozen():
            command: click.Command = getattr(import_module(f"webapp.cli.{name}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, which belong to `serve` if they name no subcommand."""
        names_none = not args or (args[0].startswith("-") and args[0] not in (*HELP, "--version"))
        return super().parse_args(ctx, ["serve", *args] if names_none else args)


@click.group(cls=Tidelife, context_settings={"help_option_names": HELP})
@click.version_option(package_name="tidelife")
def tidelife() -> None:
    """Conway's Life and the Ocean. With no command, serve them and open a browser.

    The options of `serve`, such as --host and --port, may be given without its name.
    """


def main(args: list[str] | None = None) -> int:
    """Run the command line and return its exit status. Bad input gets one line, no traceback."""
    let_streams_take_any_letter()
    try:
        return tidelife.main(args, "tidelife", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return fail(error.format_message(), error.exit_code)
    except TidelifeError as error:
        print(getattr(error, "frames", ""), end="", file=sys.stderr)  # of a species' own code
        return fail(str(error))
    except OSError as error:
        return fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except click.Abort:
        return fail("interrupted", INTERRUPTED)


def fail(cause: str, status: int = 1) -> int:
    print(f"tidelife: {cause}", file=sys.stderr)
    return status

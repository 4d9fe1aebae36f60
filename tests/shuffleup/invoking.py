"""Run the command line in this process."""

from click.testing import CliRunner

from shuffleup.cli import main


def invoke(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

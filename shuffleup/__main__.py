from common.command_line import COMMAND
from shuffleup.cli import main

main(prog_name=COMMAND)

from shuffleup.cli import main
from tournaments.command_line import COMMAND

main(prog_name=COMMAND)

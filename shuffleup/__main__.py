from shuffleup.cli import main

main(prog_name="shuffleup")

"""Speed and memory, measured on a real server. `python3 run.py bench` runs them all."""

import importlib
import os
import platform
import sys

BENCHMARKS = (
    *("laptop", "dealing", "deals", "files", "league", "odds", "replay", "tv"),
    *("comparison", "event", "growth", "door"),
)

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {min(unknown)}. Try {', '.join(BENCHMARKS)}.")
print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
missed = False
for name in sys.argv[1:] or BENCHMARKS:
    for figure in importlib.import_module(f"benchmarks.{name}").measure():
        print(figure, flush=True)
        missed |= figure.missed
raise SystemExit(missed)

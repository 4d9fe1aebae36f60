import os
import platform
import sys

from benchmarks import dealing, deals, files, laptop, league, replay, tv

BENCHMARKS = {
    "laptop": laptop,
    "dealing": dealing,
    "deals": deals,
    "files": files,
    "league": league,
    "replay": replay,
    "tv": tv,
}

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"There is no benchmark {min(unknown)}. Try {', '.join(BENCHMARKS)}.")
print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
missed = False
for name in sys.argv[1:] or BENCHMARKS:
    for figure in BENCHMARKS[name].measure():
        print(figure, flush=True)
        missed |= figure.missed
raise SystemExit(missed)

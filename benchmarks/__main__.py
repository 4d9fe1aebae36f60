import os
import platform

from benchmarks import dealing, laptop, replay

print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
missed = False
for benchmark in (laptop, dealing, replay):
    for figure in benchmark.measure():
        print(figure, flush=True)
        missed |= figure.missed
raise SystemExit(missed)

import os
import platform

from benchmarks import laptop

print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
missed = False
for benchmark in (laptop,):
    for figure in benchmark.measure():
        print(figure, flush=True)
        missed |= figure.missed
raise SystemExit(missed)

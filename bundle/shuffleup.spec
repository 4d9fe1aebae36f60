# How PyInstaller builds the folder that needs no Python. `python3 run.py package` runs this.
import tomllib
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
WHEEL = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
FOR_A_CLUB = ["celery", "kombu", "psycopg", "redis", "shuffleup.celery", "records.tasks"]
FOR_DEVELOPERS = ["pytest", "hypothesis", "mypy", "numpy", "pygments", "tkinter"]
FOR_DEVELOPERS += ["setuptools", "pkg_resources"]  # The second fails at start-up without the first.

# Commands, migrations and template tags are all imported by name.
ours = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in WHEEL["packages"]
    for path in (ROOT / package).rglob("*.py")
]
libraries = [
    name for package in ("django_htmx", "template_partials") for name in collect_submodules(package)
]
files = [(ROOT / folder, target) for folder, target in WHEEL["force-include"].items()]
files += [(ROOT / name, ".") for name in PROJECT["project"]["license-files"]]
files += collect_data_files("django_htmx")
for requirement in PROJECT["project"]["dependencies"]:
    if (name := requirement.partition(">")[0]) not in FOR_A_CLUB:
        files += copy_metadata(name, recursive=True)  # Each library's licence is in this.

found = Analysis(
    [str(ROOT / "bundle" / "program.py")],
    pathex=[str(ROOT)],
    datas=[(str(source), target) for source, target in files],
    hiddenimports=[name for name in ours + libraries if name not in FOR_A_CLUB],
    hookspath=[str(ROOT / "bundle" / "hooks")],
    excludes=FOR_A_CLUB + FOR_DEVELOPERS,
)
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="shuffleup", upx=False)
COLLECT(program, found.binaries, found.datas, name="shuffleup", upx=False)

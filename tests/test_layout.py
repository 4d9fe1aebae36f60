"""What the import contracts cannot check about where things are."""

import re

from django import forms
from django.urls import get_resolver

from shuffleup.celery import app
from tests.servers import ROOT
from tournaments.commands import registry

SOURCE = ("shuffleup", "screens", "records", "floor", "tables", "players", "tournaments", "common")
FOLDERS = (*SOURCE, "poker", "templates", "static", "tests", "benchmarks")


def descendants(base):
    return [kind for child in base.__subclasses__() for kind in (child, *descendants(child))]


def test_a_form_is_in_a_screen_s_forms_or_belongs_to_a_command():
    """The contracts on `screens.*.forms` would not see a page's form in any other file."""
    assert get_resolver().url_patterns  # which imports them all
    of_commands = {base for kind in registry.every() if kind.form for base in kind.form.__mro__}
    ours = [form for form in descendants(forms.BaseForm) if form.__module__.startswith(SOURCE)]
    elsewhere = {
        f"{form.__module__}.{form.__name__}"
        for form in set(ours) - of_commands
        if not re.match(r"screens\.\w+\.forms\b|common\.", form.__module__)
    }
    assert len(ours) > 50
    assert elsewhere == {"floor.conflicts.PageForm", "floor.dispatch.RevisionForm"}


def test_every_file_that_a_doc_or_a_comment_names_exists():
    texts = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    for folder in FOLDERS:
        texts += [
            path
            for path in (ROOT / folder).rglob("*")
            if path.suffix in (".py", ".js", ".css", ".html") and "migrations" not in path.parts
        ]
    pattern = rf"(?<![\w/.-])(?:{'|'.join(FOLDERS)})/[\w/-]+\.(?:py|js|css|html)\b"
    named = {name for path in texts for name in re.findall(pattern, path.read_text("utf-8"))}
    assert len(named) > 40
    missing = [name for name in sorted(named) if not (ROOT / name).exists()]
    assert [name for name in missing if "/migrations/9" not in name] == []  # Tests make those.


def test_celery_s_tasks_keep_their_released_names():
    app.loader.import_default_modules()
    ours = {name for name in app.tasks if not name.startswith("celery.")}
    assert ours == {"floor.tasks.run_job", "floor.tasks.resume_jobs", "floor.tasks.nightly"}

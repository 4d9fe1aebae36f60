from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class RecordsConfig(AppConfig):
    name = "records"

    def ready(self) -> None:
        import_module("records.tdt_import")  # It declares this app's one command.
        # The signal is sent for each app that has models, so listen for only one of them.
        pre_migrate.connect(_back_up, sender=apps.get_app_config("tournaments"))


def _back_up(plan: list[Any], **_: Any) -> None:
    if plan:
        # These import models, which are not loaded yet when this module is.
        from records.backups import archive, backup_files

        if archive.applied():
            backup_files.keep("upgrade")

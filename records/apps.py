from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

_MODULES_WITH_COMMANDS = ("tdt_import", "past_nights", "past_night_corrections")


class RecordsConfig(AppConfig):
    name = "records"

    def ready(self) -> None:
        for module in _MODULES_WITH_COMMANDS:
            import_module(f"records.importing.{module}")
        # The signal is sent for each app that has models, so listen for only one of them.
        pre_migrate.connect(_back_up, sender=apps.get_app_config("tournaments"))


def _back_up(plan: list[Any], **_: Any) -> None:
    if plan:
        # These import models, which are not loaded yet when this module is.
        from records.backups import archive, backup_files

        if archive.applied():
            backup_files.keep("upgrade")

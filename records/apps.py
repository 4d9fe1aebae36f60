from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class RecordsConfig(AppConfig):
    name = "records"

    def ready(self) -> None:
        # The signal comes once for each app that has models; once is enough.
        pre_migrate.connect(_back_up, sender=apps.get_app_config("tournaments"))


def _back_up(plan: list[Any], **_: Any) -> None:
    if plan:
        from records.backups import (
            archive,
            backup_files,  # They import models, which are not ready above.
        )

        if archive.applied():
            backup_files.keep("upgrade")

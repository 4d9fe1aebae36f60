import pkgutil
from importlib import import_module

from django.apps import AppConfig

_APPS_WITH_COMMANDS = ("tournaments", "players", "tables", "floor")


class FloorConfig(AppConfig):
    name = "floor"

    def ready(self) -> None:
        """Import every module that could declare a command, so that no list of them is needed."""
        for app in _APPS_WITH_COMMANDS:
            for module in pkgutil.walk_packages(import_module(app).__path__, f"{app}."):
                if ".migrations" not in module.name:
                    import_module(module.name)

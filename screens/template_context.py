"""What each live screen shows, read from the rows at one moment."""

from typing import Any

TemplateContext = dict[str, Any]

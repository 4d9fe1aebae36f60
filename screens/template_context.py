"""The type of a template's context."""

from typing import Any

TemplateContext = dict[str, Any]

"""The registry of commands. Each kind is declared once, with `@command` on its function.

The dispatcher, the JSON API, the log, undo and the role checks all read these declarations.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from inspect import signature
from string import Formatter
from typing import Any, NamedTuple, NoReturn, ParamSpec, TypeVar, get_type_hints

from django.core.exceptions import ImproperlyConfigured

from common.forms.base_form import Form
from poker.refusal import Refusal
from tournaments.access.roles import DEALER, DIRECTOR, HELPER, PLAYER, SERVER
from tournaments.commands.context import Context
from tournaments.commands.details import Details
from tournaments.commands.wording import PLACEHOLDERS, Wording
from tournaments.models import Command

# Who may run a command.
DIRECTOR_ONLY = frozenset({DIRECTOR})
FLOOR = frozenset({DIRECTOR, HELPER})
TABLE = frozenset({DIRECTOR, HELPER, DEALER})
PLAYERS = frozenset({PLAYER})
SERVER_ONLY = frozenset({SERVER})

_P = ParamSpec("_P")
_D = TypeVar("_D", bound=Details)


@dataclass(frozen=True)
class Final:
    """Stands in for the inverse of a command that cannot be undone, and says what to do instead."""

    instead: str

    def __call__(self, context: Context, command: Command, details: Details) -> NoReturn:
        raise Refusal(self.instead)


class Clash(NamedTuple):
    """Other commands that put a tap in doubt, if they ran after its page was drawn.

    floor/conflicts.py then tells the user what has happened, and asks whether to go ahead.
    """

    kinds: tuple[str, ...]
    same: str = ""  # "player", or an argument such as "table": only if both have that in common
    only_with: str = ""  # Only if the tap has this flag. Without it, the command checks for itself.
    if_unnoticed: bool = False  # Only if the page showed it, but too briefly for anyone to notice.
    # Only if one of the two comes from a table, and even if the page showed it. The table and the
    # director cannot see each other, and may record the same thing a minute or two apart.
    across_rooms: bool = False
    and_place_changes: bool = False  # Every command that can change places counts too.


class Duplicate(NamedTuple):
    """Ask before repeating a command with the same arguments, even if the page showed the first."""

    arguments: tuple[str, ...]
    within: timedelta


@dataclass(frozen=True)
class Kind:
    """One declaration. `command` says what each field means."""

    name: str
    perform: Callable[..., Details]
    form: type[Form] | None
    undo: Callable[[Context, Command, Any], Details | None]
    describe: str | Callable[[Any, Wording], str]
    roles: frozenset[str]
    wrong_role: str
    public: bool
    clashes: tuple[Clash, ...]
    duplicate: Duplicate | None
    changes_places: bool
    takes_cash: bool
    checks_revision: bool

    @property
    def is_at_table(self) -> bool:
        return DEALER in self.roles

    @property
    def is_final(self) -> bool:
        return isinstance(self.undo, Final)


# By name, and by whether it is sent from a table. A few names, such as "bust", have one of each.
# Both must then store the same details, since the console's declaration words and undoes either.
_kinds: dict[tuple[str, bool], Kind] = {}


def command(
    name: str,
    *,
    undo: Callable[[Context, Command, _D], Details | None],
    describe: str | Callable[[_D, Wording], str],
    roles: frozenset[str],
    form: type[Form] | None = Form,
    public: bool = False,
    wrong_role: str = "Only the director can do that.",
    clashes: tuple[Clash, ...] = (),
    duplicate: Duplicate | None = None,
    changes_places: bool = False,
    takes_cash: bool = False,
    checks_revision: bool = True,
) -> Callable[[Callable[_P, _D]], Callable[_P, _D]]:
    """Declare a function as a command.

    The function takes a `Context` and keyword arguments, and returns the details for its journal
    row as a TypedDict. mypy checks that `undo` and `describe` ask for no more than that has.

    - `name` is stored in the journal and is part of an address, so it can never change.
    - `undo` is the inverse, or a `Final`. What an inverse returns joins the undo's own details.
    - `describe` gives the log's sentence, with no full stop. It is a function, or a text whose
      placeholders are keys of the details or `wording.PLACEHOLDERS`.
    - `roles` may run it, and anyone else is told `wrong_role`. A command that dealers may run is
      sent from a table, and its function is given that table after the context.
    - `form` checks the arguments of a tap or a JSON request. With None it takes neither, and a
      page or the server runs it through `journal.run`.
    - `public` offers it as a JSON command. Its name and arguments are then promised for good.
    - `clashes` and `duplicate` protect it from two people who act at once.
    - `changes_places` has its sentence announce any place or prize that it, or its undo, changes.
    - `takes_cash` has it ask before it leaves the cash box short.
    - `checks_revision` refuses a table's tap if the table has changed since its screen was drawn.
    """

    def declare(perform: Callable[_P, _D]) -> Callable[_P, _D]:
        kind = Kind(
            name=name,
            perform=perform,
            form=form,
            undo=undo,
            describe=describe,
            roles=roles,
            wrong_role=wrong_role,
            public=public,
            clashes=clashes,
            duplicate=duplicate,
            changes_places=changes_places,
            takes_cash=takes_cash,
            checks_revision=checks_revision,
        )
        if fault := _fault(kind):
            raise ImproperlyConfigured(f'The command "{name}" is declared wrongly. {fault}')
        _kinds[name, kind.is_at_table] = kind
        return perform

    return declare


def find(name: str, *, at_table: bool = False) -> Kind:
    """`at_table` matters only for a name that both the console and the tables use."""
    return _kinds.get((name, at_table)) or _kinds[name, not at_table]


def every() -> list[Kind]:
    return list(_kinds.values())


def for_console() -> dict[str, Kind]:
    """The commands that the console's buttons can send."""
    return {k.name: k for k in every() if k.form and DIRECTOR in k.roles and not k.is_at_table}


def for_tables() -> dict[str, Kind]:
    """The commands that the buttons of a table's screen can send."""
    return {kind.name: kind for kind in every() if kind.form and kind.is_at_table}


def for_phones() -> dict[str, Kind]:
    """The commands that anyone with the tournament's code can send."""
    return {kind.name: kind for kind in every() if kind.form and PLAYER in kind.roles}


def for_api() -> dict[str, Kind]:
    return {name: kind for name, kind in for_console().items() if kind.public}


def _fault(kind: Kind) -> str:
    if (kind.name, kind.is_at_table) in _kinds:
        return "Another command has that name."
    if not callable(kind.undo):
        return 'Give it an inverse, or Final("what to do instead").'
    if not kind.describe:
        return "Give it a sentence for the log."
    if kind.public and (kind.is_at_table or kind.form is None or DIRECTOR not in kind.roles):
        return "Only a command that the console can send can be public."
    twin = _kinds.get((kind.name, not kind.is_at_table))
    if twin and (twin.undo, twin.describe) != (kind.undo, kind.describe):
        return "It must have the same inverse and sentence as the other command of that name."
    return _fault_in_the_sentence(kind) or _fault_in_the_arguments(kind)


def _fault_in_the_sentence(kind: Kind) -> str:
    """Check a text. mypy checks a function."""
    if not isinstance(kind.describe, str):
        return ""
    details = get_type_hints(kind.perform)["return"]
    keys = {*getattr(details, "__required_keys__", ()), *(["table"] if kind.is_at_table else [])}
    for _, field, specification, _ in Formatter().parse(kind.describe):
        if field is None:
            continue
        if (key := PLACEHOLDERS.get(field, field)) not in keys:
            return f'Its sentence uses {{{field}}}, but its details do not always have "{key}".'
        is_a_number = field not in PLACEHOLDERS and get_type_hints(details)[key] is int
        try:
            format(0 if is_a_number else "", specification or "")
        except ValueError:
            return f'Its sentence cannot format {{{field}}} with "{specification}".'
    return ""


def _fault_in_the_arguments(kind: Kind) -> str:
    if kind.form is None:
        return ""
    fields = kind.form.base_fields.keys()
    parameters = signature(kind.perform).parameters.values()
    taken = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
    if missing := {each.name for each in taken if each.default is each.empty} - fields:
        return f"Its form has no field for {sorted(missing)}."
    # A form's own `clean` may merge one field into another.
    if kind.form.clean is Form.clean and (spare := fields - {each.name for each in taken}):
        return f"Its function does not take {sorted(spare)}, which its form gives it."
    compared = {name for clash in kind.clashes for name in (clash.same, clash.only_with)}
    compared |= set(kind.duplicate.arguments if kind.duplicate else ())
    if unknown := compared - {"", "player"} - fields:
        return f"Its clashes compare {sorted(unknown)}, which its form does not have."
    return ""

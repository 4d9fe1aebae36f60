"""Merge one person's edit of the levels with changes made since their page was rendered."""

from collections import Counter
from collections.abc import Sequence

from common.forms.edit_form import EditForm
from poker.figures import figure
from poker.hand.structures import Game
from poker.hand.variants import VARIANTS
from tournaments.levels import Row

CHANGED_ELSEWHERE = (
    "The levels were changed elsewhere while you were editing. "
    "Save again to replace them with these, or go back to keep them."
)
_ORDER = "order"


def as_shown(rows: Sequence[Row]) -> dict[str, str]:
    """Return the levels as text by name, for `EditForm.rows`."""
    texts = dict(zip(_names(rows), map(_in_words, rows), strict=True))
    return {_ORDER: repr([row.id for row in rows]), **texts}


def merged(form: EditForm, sent: Sequence[Row], stored: Sequence[Row]) -> Sequence[Row]:
    """Return the rows to store. A conflict becomes an error of the form.

    Edits merge row by row, as long as nobody added, moved or removed a row.
    """
    shown, mine = form.shown_rows, as_shown(sent)
    if (
        shown is None
        or shown == form.rows
        or list(map(_in_words, sent)) == list(map(_in_words, stored))
    ):
        return sent
    if mine == shown:
        form.kept.append("the levels")
        return stored
    if shown[_ORDER] == mine[_ORDER] == form.rows[_ORDER] and _names(sent) == _names(stored):
        theirs = form.merge_rows(mine)
        rows = zip(_names(sent), sent, stored, strict=True)
        return [now if name in theirs else row for name, row, now in rows]
    form.add_error(None, CHANGED_ELSEWHERE)
    form.shown_rows = form.rows
    return sent


def _names(rows: Sequence[Row]) -> list[str]:
    seen, names = Counter[str](), []
    for row in rows:
        kind = "Break" if row.period.is_break else "Level"
        seen[kind] += 1
        names.append(f"{kind} {seen[kind]}")
    return names


def _in_words(row: Row) -> str:
    period = row.period
    variant, game, label = period.override
    parts = (
        period.big_blind and f"{figure(period.small_blind)}/{figure(period.big_blind)}",
        period.limits and f"limits {'/'.join(map(str, period.limits))}",
        period.ante and f"ante {figure(period.ante)}",
        f"{period.minutes} minutes",
        variant and VARIANTS[variant].label,
        game and Game(game).label.lower(),
        label and f"labelled {label}",
    )
    return ", ".join(str(part) for part in parts if part)

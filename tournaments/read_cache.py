"""Cache what is worked out about a tournament, for the length of one read transaction."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from tournaments.models import Tournament

_P = ParamSpec("_P")
_R = TypeVar("_R")


def steady(tournament: Tournament) -> Tournament:
    """Inside `reading`, mark it so that `once` may remember what has been worked out about it."""
    tournament.remembered = {}
    return tournament


def once(
    work_out: Callable[Concatenate[Tournament, _P], _R],
) -> Callable[Concatenate[Tournament, _P], _R]:
    """For what several screens need and none changes. A command always works it out afresh."""

    @wraps(work_out)
    def remembering(tournament: Tournament, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        if tournament.remembered is None or kwargs:
            return work_out(tournament, *args, **kwargs)
        if (key := (work_out, args)) not in tournament.remembered:
            tournament.remembered[key] = work_out(tournament, *args, **kwargs)
        answer: _R = tournament.remembered[key]
        return answer

    return remembering

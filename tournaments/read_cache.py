"""Cache what is worked out about a tournament, for the length of one read transaction."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from tournaments.models import Tournament

_P = ParamSpec("_P")
_R = TypeVar("_R")


def steady(tournament: Tournament) -> Tournament:
    """Turn on the cache for this instance. Call this only inside `transactions.reading`."""
    tournament.remembered = {}
    return tournament


def once(
    function: Callable[Concatenate[Tournament, _P], _R],
) -> Callable[Concatenate[Tournament, _P], _R]:
    """Cache a function's result on a tournament that has been passed to `steady`.

    It is for values that several screens need and none changes. Commands never use the cache.
    """

    @wraps(function)
    def cached(tournament: Tournament, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        if tournament.remembered is None or kwargs:
            return function(tournament, *args, **kwargs)
        if (key := (function, args)) not in tournament.remembered:
            tournament.remembered[key] = function(tournament, *args, **kwargs)
        answer: _R = tournament.remembered[key]
        return answer

    return cached

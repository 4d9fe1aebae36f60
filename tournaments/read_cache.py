"""Cache what is worked out about a tournament, for the length of one read transaction."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from tournaments.models import Tournament

_P = ParamSpec("_P")
_R = TypeVar("_R")


def with_cache(tournament: Tournament) -> Tournament:
    """Turn on the cache for this instance. Call this only inside `transactions.reading`."""
    tournament.cache = {}
    return tournament


def cached(
    function: Callable[Concatenate[Tournament, _P], _R],
) -> Callable[Concatenate[Tournament, _P], _R]:
    """Cache a function's result on a tournament that has been passed to `with_cache`.

    It is for values that several screens need and none changes. Commands never use the cache.
    """

    @wraps(function)
    def wrapper(tournament: Tournament, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        if tournament.cache is None or kwargs:
            return function(tournament, *args, **kwargs)
        if (key := (function, args)) not in tournament.cache:
            tournament.cache[key] = function(tournament, *args, **kwargs)
        answer: _R = tournament.cache[key]
        return answer

    return wrapper

"""Fixed prizes beside shares of the rest, for any pool."""

from random import Random

from poker.event import fixed_prizes, payouts
from poker.event.fixed_prizes import Trouble


def test_the_prizes_add_up_and_stay_in_order_and_any_change_is_reported():
    rng, seen = Random(20), set()
    for _ in range(3_000):
        field, pool = rng.randint(1, 9), rng.randint(0, 600)
        amounts = sorted((rng.randint(1, 120) for _ in range(rng.randint(1, 6))), reverse=True)
        fixed = [n * rng.randint(0, 1) for n in amounts[:-1]] + amounts[-1:]
        rest, open_places = pool - sum(fixed[:field]), fixed_prizes.sharing(fixed, field)
        weights = sorted((rng.randint(1, 9) for _ in range(rng.randint(1, 4))), reverse=True)
        shares = payouts.apportion(max(rest, 0), weights[: len(open_places)] or [1])
        prizes, trouble = fixed_prizes.combine(pool, fixed, shares, field)
        seen.add(trouble)
        assert sum(prizes) == pool
        assert len(prizes) <= field
        assert all(prizes)
        assert prizes == sorted(prizes, reverse=True)
        kept = {i: n for i, n in enumerate(fixed[:field]) if n}
        if trouble in (None, Trouble.REORDERED):
            assert {i: prizes[i] for i in kept} == kept
        if trouble is None:
            assert [n for i, n in enumerate(prizes) if i not in kept] == [n for n in shares if n]
        if len(prizes) < field and (most := fixed_prizes.most_for_the_bubble(prizes, fixed)):
            paid = fixed_prizes.pay_the_bubble(prizes, rng.randint(1, most), fixed)
            assert sum(paid) == pool
            assert paid == sorted(paid, reverse=True)
            assert all(paid[i] == prizes[i] for i in kept if i < len(prizes))
    assert seen == {None, *Trouble}

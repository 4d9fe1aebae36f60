"""Two nights' consoles take one debt at the same moment. Only PostgreSQL lets them overlap."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from players.models import DebtPayment, Payment
from poker.refusal import Refusal
from tests.players.debts.weeks import debt_of, sheet


@pytest.mark.postgresql
def test_a_debt_that_three_nights_take_at_once_is_paid_once(transactional_db, weeks):
    old, *later = weeks.with_a_debt(), weeks.next(), weeks.next()
    line = sheet(old)["lines"][0][0].transfer._asdict()

    def send(night, kind, arguments):
        together.wait()
        try:
            return night, night.do(kind, **arguments)
        except Refusal:
            return None
        finally:
            connection.close()

    for _ in range(5):
        together, debt = Barrier(3), {"debt": debt_of(later[0], "Gus")}
        taps = [(old, "settle", line), *((night, "pay_debt", debt) for night in later)]
        with ThreadPoolExecutor(3) as pool:
            ((night, command),) = filter(None, pool.map(lambda tap: send(*tap), taps))
        assert Payment.objects.filter(settles=True).count() == 1
        assert DebtPayment.objects.count() == (night is not old)
        night.undo(command)

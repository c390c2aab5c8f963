"""A full digest excuses the tables that it counts without naming them, and no others."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tools.faults.client import Person
from tools.faults.ledger import Event, Ledger, Sent, Span
from tools.faults.notices import check_notices
from tools.faults.world import MOST_NAMED

BEGAN = datetime(2027, 1, 4, tzinfo=UTC)
ADA = Person("ada", "token", "ada@example.com")
PEOPLE = SimpleNamespace(regulars={ADA.id: ADA}, with_digest={ADA.id}, with_webhook=set(), with_push=set())


@pytest.mark.parametrize(
    ("named", "omitted", "counted", "missed"),
    [
        ("turn", "turn", 3, 0),
        ("turn", "finished", 3, 0),
        ("finished", "finished", 3, 0),
        ("turn", "turn", 1, 2),
        ("turn", "turn", 0, 3),
        ("finished", "turn", 3, 3),
    ],
)
def test_a_digest_that_omits_three_tables(named, omitted, counted, missed):
    ledger, at = Ledger(), BEGAN + timedelta(hours=1)
    names = [f"table{n}" for n in range(MOST_NAMED + 3)]
    for n, name in enumerate(names):
        ledger.spans[Event(named if n < MOST_NAMED else omitted, ADA.id, name, 0)] = Span(BEGAN, None, mailed=True)
    ledger.mail.append(Sent("id", "digest_mail", ADA.address, names[:MOST_NAMED], at, at, unlisted=counted))
    findings = list(check_notices(ledger, PEOPLE, BEGAN + timedelta(days=2)))
    assert [finding.startswith("no mail told") for finding in findings] == [True] * missed

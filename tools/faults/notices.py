"""Whether each notification that was due went out, and once. docs/players/notifications.md says what is due."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from .ledger import Event, Ledger, Sent, Span
from .people import People
from .play import LONG_CLOCK

# Faults may delay a notification until its cause has passed, and then it is rightly dropped. So one whose cause can
# pass is due if the cause stood this long: a turn's mail can wait an hour for the one before it.
PATIENCE = timedelta(minutes=100)
DIGEST_PATIENCE = timedelta(days=1) + PATIENCE
MOST_A_DAY = {"invitation_mail": 10, "ending_mail": 20}


def check_notices(ledger: Ledger, people: People, now: datetime) -> Iterator[str]:
    about: dict[tuple[str, str], list[Sent]] = defaultdict(list)
    by_id: dict[str, list[Sent]] = defaultdict(list)
    for sent in ledger.mail:
        by_id[sent.id].append(sent)
        for table_id in sent.table_ids:
            about[sent.to, table_id].append(sent)
    unlisted = UnlistedTables(ledger)
    pushed = (copies for event, copies in ledger.pushes.items() if event.type in ("turn", "finished"))
    for copies in [*by_id.values(), *_posts(ledger), *pushed]:
        yield from _repeats(copies)
    for event, span in sorted(ledger.owed_spans, key=lambda owed: owed[1].until or now):
        if event.player_id in people.with_webhook:
            yield from _webhook(ledger, event, span)
        if span.mailed and (person := people.regulars.get(event.player_id)):
            mail = [sent for sent in about[person.address, event.table_id] if sent.at >= span.since]
            digest = person.id in people.with_digest
            if _lacks_mail(event, span, mail, now, digest=digest) and not (
                _was_flooded(ledger, person.address, event, span)
                or unlisted.claim(person.address, event, span, digest=digest)
            ):
                yield f"no mail told of {event}"
            yield from _reminder(event, span, mail)
    yield from _turn_mail(ledger, people)
    yield from _pushes(ledger, people, now)
    for address, asked in ledger.sign_ins:
        if not any(sent.kind == "sign_in_mail" and sent.to == address and sent.at >= asked for sent in ledger.mail):
            yield f"no sign-in mail went to {address}"


def _posts(ledger: Ledger) -> list[list[Sent]]:
    """The copies of each webhook's event. Several players can decline one table, so those differ only by their ids.

    A guest who signs in to their opponent's account gives that account a second seat, which is rightly announced too.
    """
    posts: dict[tuple[Event, str], list[Sent]] = defaultdict(list)
    for event, copies in ledger.posts.items():
        for sent in copies[ledger.gained_seats[event] :]:
            posts[event, sent.id if event.type == "declined" else ""].append(sent)
    return list(posts.values())


def _repeats(copies: Sequence[Sent]) -> Iterator[str]:
    for first, again in pairwise(copies):
        if not (first.may_repeat or first.restored or again.restored):
            yield f"{first.kind} {first.id} went out again, though nothing failed between its sending and its record"


def _webhook(ledger: Ledger, event: Event, span: Span) -> Iterator[str]:
    overtaken = event in ledger.troubled and span.until is not None and span.until - span.since < PATIENCE
    if event not in ledger.posts and not overtaken:
        yield f"no webhook told of {event}"


def _pushes(ledger: Ledger, people: People, now: datetime) -> Iterator[str]:
    for event, span in ledger.owed_spans:
        if span.mailed and event.player_id in people.with_push:
            yield from _push(ledger, event, span, now)


def _push(ledger: Ledger, event: Event, span: Span, now: datetime) -> Iterator[str]:
    """Check that an event was pushed. A push of a game's start, or of a planned reply, also covers the next turn."""
    if event.type == "invited" or span.inherited or (span.until or now) - span.since < PATIENCE:
        return
    rematch_of = ledger.tables[event.table_id].rematch.previous_id
    may_have_seen = any((event.player_id, table_id) in ledger.looked_at for table_id in (event.table_id, rematch_of))
    types = ("turn", "started", "planned") if event.type == "turn" else (event.type,)
    if not may_have_seen and not any(event._replace(type=each) in ledger.pushes for each in types):
        yield f"no push told of {event}"


def _lacks_mail(event: Event, span: Span, mail: list[Sent], now: datetime, *, digest: bool) -> bool:
    if (span.until or now) - span.since < (DIGEST_PATIENCE if digest else PATIENCE):
        return False
    kinds = {"turn": ("turn_mail", "reminder_mail"), "invited": ("invitation_mail",), "finished": ("ending_mail",)}
    told = ("digest_mail",) if digest else kinds[event.type]
    return not any(sent.kind in told and sent.at <= (span.until or now) for sent in mail)


class UnlistedTables:
    """A mail names 30 tables at most and only counts the rest. It excuses as many missing tables as it counts."""

    def __init__(self, ledger: Ledger) -> None:
        self._full = [sent for sent in ledger.mail if sent.unlisted]
        self._left = [sent.unlisted for sent in self._full]
        self._ended = {event.table_id: span.since for event, span in ledger.spans.items() if event.type == "finished"}

    def claim(self, address: str, event: Event, span: Span, *, digest: bool) -> bool:
        """Whether a full mail could have counted the event's table. If so, that mail excuses one table fewer."""
        kind = "digest_mail" if digest else "turn_mail" if event.type == "turn" else None
        latest = span.since + (DIGEST_PATIENCE if digest else PATIENCE)
        latest = min(latest, span.until or latest)
        for number, sent in enumerate(self._full):
            fits = (sent.to, sent.kind) == (address, kind) and span.since <= sent.at <= latest
            if fits and self._left[number] and self._may_omit(sent, event):
                self._left[number] -= 1
                return True
        return False

    def _may_omit(self, sent: Sent, event: Event) -> bool:
        """Finished games come last in a digest, so a digest that names one has left out nothing but finished games."""
        names_an_ending = any(self._ended.get(table_id, sent.began) < sent.began for table_id in sent.table_ids)
        return event.type == "finished" or sent.kind != "digest_mail" or not names_an_ending


def _was_flooded(ledger: Ledger, address: str, event: Event, span: Span) -> bool:
    kind = {"invited": "invitation_mail", "finished": "ending_mail"}.get(event.type)
    mail = {(sent.at.date(), sent.id) for sent in ledger.mail if (sent.kind, sent.to) == (kind, address)}
    days = {span.since.date(), (span.since + PATIENCE).date()}
    return kind is not None and any(sum(date == day for date, _id in mail) >= MOST_A_DAY[kind] for day in days)


def _reminder(event: Event, span: Span, mail: list[Sent]) -> Iterator[str]:
    """Check a turn's reminder. A short clock may rightly have none, since one fault can delay it past the deadline."""
    if event.type != "turn" or span.deadline is None or span.until is None:
        return
    reminders = [
        sent for sent in mail if sent.kind == "reminder_mail" and span.since <= sent.began <= sent.at <= span.until
    ]
    had_long = span.deadline - span.since > timedelta(seconds=LONG_CLOCK / 2)
    if had_long and span.until >= span.deadline and not reminders:
        yield f"no reminder came before the deadline of {event}"
    yield from _repeats(reminders)


def _turn_mail(ledger: Ledger, people: People) -> Iterator[str]:
    """Check that no turn mail is a repeat. Each lists all waiting tables, so a repeat is one with no new turn."""
    turns: dict[tuple[str, str], list[tuple[Event, Span]]] = defaultdict(list)
    for event, span in ledger.spans.items():
        if event.type == "turn" and event.player_id in people.regulars:
            turns[people.regulars[event.player_id].address, event.table_id].append((event, span))
    told: set[Event] = set()
    for sent in (sent for sent in ledger.mail if sent.kind == "turn_mail"):
        # A turn that began or ended while the mail was being written may or may not be the one that it tells of.
        sure = {
            event
            for table_id in sent.table_ids
            for event, span in turns[sent.to, table_id]
            if span.since < sent.began and (span.until is None or span.until > sent.at)
        }
        if len(sure) == len(sent.table_ids) and sure <= told:
            yield f"turn mail {sent.id} told nothing new"
        if not (sent.may_repeat or sent.restored):
            told |= sure

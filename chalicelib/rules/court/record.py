"""Writing a match down: tags as in a Kings Court record, then a line for each reveal."""

from collections.abc import Iterator

from ..game import Transcript
from ..tags import write_tags
from .match import Match


def write_record(transcript: Transcript[Match]) -> str:
    """The deals, and picks that were never revealed, are written only once the game is over."""
    match, outcome = transcript.state, transcript.outcome
    tags = {
        "Game": "Court",
        **{f"Seat{seat}": name for seat, name in enumerate(transcript.names)},
        "Date": f"{transcript.date:%Y.%m.%d}",
        "Scores": _spaced(match.scores()),
        "Winners": _spaced(list(outcome.winners)) if outcome else "*",
        "Termination": outcome.reason if outcome else transcript.no_outcome,
        **{f"Seat{seat}Out": reason for seat, reason in transcript.out.items()},
    }
    lines = write_tags(tags)
    for index in range(match.round):
        lines += ["", f"Round {index + 1}", *_round(transcript, index)]
    if outcome and any(match.picked):
        lines.append("Not revealed: " + " ".join(pick or "-" for pick in match.picked))
    return "\n".join([*lines, ""])


def _round(transcript: Transcript[Match], index: int) -> Iterator[str]:
    dealt, draft = transcript.start.drafts[index], transcript.state.drafts[index]
    if transcript.outcome:
        yield from (f"Dealt to seat {seat}: {' '.join(hand)}" for seat, hand in enumerate(dealt.hands))
    seats = len(dealt.hands)
    for turn in range(draft.passes):
        first = (index * dealt.cards_left + turn) * seats
        picks = transcript.moves[first : first + seats]
        yield f"{turn + 1}. " + " ".join(f"({pick})" if pick in draft.discarded[seat] else pick for seat, pick in picks)
    if not draft.cards_left:
        yield f"Points: {_spaced(transcript.state.round_scores()[index])}"


def _spaced(numbers: list[int]) -> str:
    return " ".join(map(str, numbers))

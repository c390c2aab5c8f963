"""What a run of paired games says about two players' strength. A pair's score is from 0 to 1."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean, pvariance

Z_95 = 1.96


def elo(score: float) -> float:
    score = min(max(score, 0.001), 0.999)
    return 400 * math.log10(score / (1 - score))


def expected_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def _padded(pairs: Sequence[float]) -> list[float]:
    """A few pairs may all end alike, which does not make their variance nought."""
    return [*pairs, 0, 1]


def log_likelihood_ratio(pairs: Sequence[float], gain: float) -> float:
    """The evidence that the first player is `gain` Elo better rather than equal, by the normal approximation."""
    padded = _padded(pairs)
    better = expected_score(gain)
    return len(padded) * (better - 0.5) * (2 * fmean(padded) - 0.5 - better) / (2 * pvariance(padded))


def summary(pairs: Sequence[float]) -> str:
    mean, margin = fmean(pairs), Z_95 * math.sqrt(pvariance(_padded(pairs)) / len(pairs))
    interval = f"{elo(mean - margin):+.0f} to {elo(mean + margin):+.0f}"
    return f"{2 * len(pairs)} games, {mean:.1%} ± {margin:.1%}, Elo {elo(mean):+.0f} (95%: {interval})"

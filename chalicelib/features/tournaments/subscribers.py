"""A finished game's result reaches its tournament."""

from .results import report_result

SUBSCRIBERS = (report_result,)

"""Making a torn store whole: one whose items are from different moments, as a scan or a restore of DynamoDB gives."""

from .report import Report
from .stages import repair

__all__ = ["Report", "repair"]

"""Repairing a store whose items are from different moments, as after a scan or a restore of DynamoDB.

This package is the machinery. What to repair is said by the kinds of item, and by each feature's `repair` module.
"""

from .report import RepairReport
from .steps import repair

__all__ = ["RepairReport", "repair"]

"""Dropping the reviews that a restore has left unfinished."""

from __future__ import annotations

from collections.abc import Iterator

from ...context import Context
from ...repair.jobs import waiting_tasks
from ...repair.report import Fix
from ...repair.steps import RepairStep, Stage
from ...store import Delete, Item
from ...tables.model import table_key
from ...tables.storage import table_in
from .items import REVIEW
from .reviewing import ReviewSlice, StoredReview, is_done


def repair_review(ctx: Context, item: Item) -> Iterator[Fix]:
    """Drop a review if its game is not over, or if no job will finish it. Anyone can ask for it again."""
    review = StoredReview.from_item(item)
    if stored := ctx.store.get([table_key(review.table_id)])[0]:
        table = table_in(stored)
        slices = (task.first for task in waiting_tasks(ctx, ReviewSlice, table.id))
        if table.status != "finished" or not (is_done(review, table) or len(review.verdicts) in slices):
            yield Fix("Unfinished reviews dropped", [Delete(item.key, item.version), table.unchanged()])


STEPS = (RepairStep(Stage.TABLES, REVIEW, repair_review),)

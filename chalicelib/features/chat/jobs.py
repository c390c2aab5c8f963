"""The job that erases a deleted player's chat."""

from ...jobs.handler import handles
from .lines import EraseChat, erase_lines

handles(EraseChat)(erase_lines)

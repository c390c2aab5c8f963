"""Kings Court's C kernel through ctypes. The structures mirror kernel/kernel.h."""

from __future__ import annotations

import ctypes
import threading
import weakref
from collections.abc import Callable
from ctypes import POINTER, c_double, c_int, c_int32, c_int64, c_size_t, c_uint8, c_uint64, c_void_p
from functools import cache
from pathlib import Path

from ..library import declare, load_library, warn_of_fallback

SOURCES = Path(__file__).resolve().with_name("kernel")
NETWORK = Path(__file__).with_name("network.bin")
MAX_PLY = 96
CACHE_LINE = 64

_loading = threading.Lock()


class Board(ctypes.Structure):
    _fields_ = (("mine", c_uint64), ("theirs", c_uint64), ("quiet", c_int32))


class KernelMove(ctypes.Structure):
    _fields_ = (("captured", c_uint64), ("origin", c_uint8), ("destination", c_uint8), ("priority", c_int32))


class KernelLimits(ctypes.Structure):
    _fields_ = (
        ("nodes", c_uint64),
        ("seconds", c_double),
        ("depth", c_int32),
        ("noise", c_int32),
        ("seed", c_uint64),
        ("root_noise", c_int32),
    )


class Report(ctypes.Structure):
    _fields_ = (
        ("nodes", c_uint64),
        ("depth", c_int32),
        ("score", c_int32),
        ("length", c_int32),
        ("line", KernelMove * MAX_PLY),
    )


_Listener = ctypes.CFUNCTYPE(None, POINTER(Report))
_SIGNATURES = {
    "kc_create": (c_void_p, (c_void_p, c_size_t, c_int)),
    "kc_destroy": (None, (c_void_p,)),
    "kc_forget": (None, (c_void_p,)),
    "kc_interrupt": (None, (c_void_p, c_int)),
    "kc_search": (None, (c_void_p, POINTER(Board), POINTER(KernelLimits), _Listener, POINTER(Report))),
    "kc_perft": (c_int64, (c_void_p, POINTER(Board), c_int)),
    "kc_network_bytes": (c_size_t, ()),
}


class Kernel:
    """A compiled library, and the weights that it plays with."""

    def __init__(self, library: ctypes.CDLL, network: Path = NETWORK) -> None:
        self.library = declare(library, _SIGNATURES)
        weights = network.read_bytes()
        if len(weights) != self.library.kc_network_bytes():
            raise OSError(f"{network} does not hold a network for this kernel")
        self._memory = ctypes.create_string_buffer(len(weights) + CACHE_LINE)
        self.network = (ctypes.addressof(self._memory) // CACHE_LINE + 1) * CACHE_LINE
        ctypes.memmove(self.network, weights, len(weights))


class Search:
    """One of the kernel's searchers. It serves one thread at a time, though any thread may interrupt it."""

    def __init__(self, kernel: Kernel, table_bytes: int, *, portable: bool = False) -> None:
        self._kernel = kernel  # keeps the weights alive
        self._handle = kernel.library.kc_create(kernel.network, table_bytes, portable)
        if not self._handle:
            raise MemoryError("There is no memory for the search")
        # Not at exit, when a daemon thread may still be searching.
        weakref.finalize(self, kernel.library.kc_destroy, self._handle).atexit = False

    def run(self, board: Board, limits: KernelLimits, listener: Callable[[Report], None] | None = None) -> Report:
        report = Report()
        callback = _Listener(lambda pointer: listener(pointer.contents)) if listener else _Listener()
        self._kernel.library.kc_search(self._handle, board, limits, callback, report)
        return report

    def perft(self, board: Board, depth: int) -> int | None:
        """None if it was interrupted."""
        total: int = self._kernel.library.kc_perft(self._handle, board, depth)
        return total if total >= 0 else None

    def interrupt(self, interrupted: bool) -> None:
        self._kernel.library.kc_interrupt(self._handle, interrupted)

    def forget(self) -> None:
        self._kernel.library.kc_forget(self._handle)


def installed_kernel() -> Kernel | None:
    """The package's own kernel, compiled first if it is missing or stale. None if that cannot be done."""
    with _loading:
        return _load()


@cache
def _load() -> Kernel | None:
    library = load_library()
    try:
        return Kernel(library) if library else None
    except OSError as error:
        warn_of_fallback(error)
        return None

"""Whether a compiled library can load on Lambda. Chalice would ship any file unseen."""

import re
from pathlib import Path

from . import DeployError

ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
SHARED_OBJECT_FOR_X86_64 = b"\x03\x00\x3e\x00"  # e_type and e_machine
LIBRARY_SUFFIXES = {".so", ".dylib", ".dll", ".pyd"}


def check_libraries(folder: Path, glibc: tuple[int, int]) -> None:
    for path in sorted(folder.rglob("*")):
        if LIBRARY_SUFFIXES & set(path.suffixes) and (fault := fault_in(path.read_bytes(), glibc)):
            raise DeployError(f"{path.relative_to(folder)} would not load on Lambda: {fault}.")


def fault_in(library: bytes, glibc: tuple[int, int]) -> str | None:
    if not library.startswith(ELF_64_LITTLE_ENDIAN):
        return "it is not a 64-bit Linux library"
    if library[16:20] != SHARED_OBJECT_FOR_X86_64:
        return "it is not a library for x86-64"
    # Each glibc version that the library needs is a string in its dynamic string table.
    needed = [(int(major), int(minor)) for major, minor in re.findall(rb"\0GLIBC_(\d+)\.(\d+)", library)]
    if max(needed, default=glibc) > glibc:
        return "it needs glibc {}.{}, and Lambda has {}.{}".format(*max(needed), *glibc)
    return None

"""Compile Kings Court's kernel to WebAssembly, and pack its network, for the site. Both files are committed."""

from __future__ import annotations

import gzip
import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

from chalicelib.engine import build
from chalicelib.engine.kings_court import native

FOLDER = Path(__file__).resolve().parents[2] / "frontend/src/games/kings-court/kernel"
MODULE, PACKED_NETWORK = "kernel.wasm", "network.gz"  # CloudFront would not compress a file of no known type

UNITS = ("kernel.c", "browser/referee.c", "browser/analyst.c")
FLAGS = (
    *("-target", "wasm32-wasi", "-mexec-model=reactor", "-std=c11", "-O3", "-s", "-D_POSIX_C_SOURCE=200809L"),
    # Only what every browser with SIMD has.
    "-mcpu=mvp+simd128+bulk_memory+sign_ext+nontrapping_fptoint+mutable_globals",
    "-Wl,-z,stack-size=1048576",
    *build.STRICT_FLAGS,
)


def stamp(sources: Path) -> bytes:
    """A custom section, which browsers pass over, that says what a module was built from."""
    texts = [file.read_text(encoding="utf-8") for file in sorted(sources.rglob("*.[ch]"))]
    content = b"\x07sources" + hashlib.sha256(repr((texts, UNITS, FLAGS)).encode()).digest()
    return bytes([0, len(content)]) + content


def compile_module(sources: Path = native.SOURCES) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch, MODULE)
        command = [sys.executable, "-m", "ziglang", "cc", *FLAGS, *UNITS, "-o", str(out)]
        subprocess.run(command, cwd=sources, check=True)
        return out.read_bytes() + stamp(sources)


def stale_files(sources: Path = native.SOURCES, network: Path = native.NETWORK) -> list[str]:
    """Needs no compiler."""
    is_current = {
        MODULE: (FOLDER / MODULE).read_bytes().endswith(stamp(sources)),
        PACKED_NETWORK: gzip.decompress((FOLDER / PACKED_NETWORK).read_bytes()) == network.read_bytes(),
    }
    return [name for name, current in is_current.items() if not current]


def main() -> None:
    (FOLDER / MODULE).write_bytes(compile_module())
    # Another zlib may pack the same weights into other bytes.
    if not (FOLDER / PACKED_NETWORK).is_file() or PACKED_NETWORK in stale_files():
        (FOLDER / PACKED_NETWORK).write_bytes(gzip.compress(native.NETWORK.read_bytes(), mtime=0))
    for name in (MODULE, PACKED_NETWORK):
        print(f"{FOLDER / name}: {(FOLDER / name).stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

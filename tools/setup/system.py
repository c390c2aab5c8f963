"""The programs that the tests need from the operating system, and installing them with apt."""

import os
import shutil
import sys
from collections.abc import Mapping

from .environment import output_of, say, step

# Each program, and the Debian packages that bring it.
Needs = Mapping[str, tuple[str, ...]]

FOR_TESTS: Needs = {
    "cc": ("gcc", "libc6-dev"),  # the kernel's sanitizer tests need the system's own compiler
    "curl": ("curl",),  # the API guide's examples
    "jq": ("jq",),
    "firefox-esr": ("firefox-esr",),
    "WebKitWebDriver": ("webkit2gtk-driver",),
    "Xvfb": ("xvfb",),
}
CHROMIUM: Needs = {"chromium": ("chromium",), "chromium-headless-shell": ("chromium-headless-shell",)}
FOR_ARM: Needs = {
    "qemu-aarch64": ("qemu-user",),
    "aarch64-linux-gnu-gcc": ("gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"),
}


def install_missing(needs: Needs) -> None:
    """Install what is missing if apt can be used, and say how to get whatever is still missing afterwards."""
    if _packages_for(needs) and (apt := _apt_get()):
        say(f"installing with apt: {' '.join(_packages_for(needs))}")
        step([*apt, "update", "-qq"])
        # One package that this distribution lacks would otherwise keep the rest from being installed.
        if known := [name for name in _packages_for(needs) if output_of(["apt-cache", "show", name])]:
            step([*apt, "install", "-qq", "--yes", "--no-install-recommends", *known])
    if packages := _packages_for(needs):
        say(f"some checks will fail without {', '.join(program for program in needs if not shutil.which(program))}.")
        say(f"on Debian: sudo apt-get install {' '.join(packages)}")


def _packages_for(needs: Needs) -> list[str]:
    return [package for program, packages in needs.items() if not shutil.which(program) for package in packages]


def _apt_get() -> list[str] | None:
    """The command that runs apt-get as root, or None if this user cannot."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return None
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    if os.geteuid() == 0:
        return apt
    if not shutil.which("sudo"):
        return None
    # At a terminal sudo may ask for a password. Anywhere else it must not wait for one.
    say("some programs are missing, so asking sudo whether they may be installed")
    return ["sudo", *apt] if step(["sudo", "true"] if sys.stdin.isatty() else ["sudo", "-n", "true"]) else None

"""Keeps a process from looking up any name, or reaching anything but one loopback port.

`python -m tests.openapi.fence PORT ARGS` is `kingscourt ARGS` inside such a fence.
"""

import sys

LOOPBACK = "127.0.0.1"
BREACH = "Stopped at the fence"


def allows(port, event, args):
    """Whether one of Python's audit events may go ahead. Each is raised before anything is sent."""
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        return args[1] == (LOOPBACK, port)
    if event == "socket.getaddrinfo":
        return args[0] == LOOPBACK  # a number asks no resolver
    return event not in ("socket.getnameinfo", "socket.gethostbyname", "socket.gethostbyaddr")


def fence_in(port):
    """For good: an audit hook cannot be removed."""

    def hook(event, args):
        if not allows(port, event, args):
            print(BREACH, event, args, file=sys.stderr, flush=True)
            raise PermissionError(BREACH)

    sys.addaudithook(hook)


if __name__ == "__main__":
    fence_in(int(sys.argv.pop(1)))
    from chalicelib.engine import court
    from chalicelib.local.cli import main

    # The engine finishes each abandoned game of Court at full strength, which would be most of this server's work.
    court.LEVELS = (*court.LEVELS[:-1], court.LEVELS[-1]._replace(playouts=100))
    main()

"""`./run dev`: Vite's development server, which passes the API and the socket on to a real `kingscourt serve`."""

import subprocess
import threading
from collections.abc import Iterable, Mapping

from .environment import Command, SetupError, say

PORT = 5173
ADDRESS = f"http://localhost:{PORT}"


def run_both(serve: Command, vite: Command, env: Mapping[str, str]) -> int:
    """Until Ctrl-C, or until Vite ends."""
    behind_vite = {**env, "KINGSCOURT_PUBLIC_URL": ADDRESS}  # links in mail and the socket's address lead there
    with subprocess.Popen(serve, env=behind_vite, stdout=subprocess.PIPE, text=True) as server:
        try:
            _, found, api = (server.stdout.readline() if server.stdout else "").strip().rpartition(" is at ")
            if not found:
                raise SetupError("the server did not start; its reason is above.")
            threading.Thread(target=_pass_on, args=(server.stdout,), daemon=True).start()
            say(f"the site is at {ADDRESS}, and shows each change as you save it")
            options = [f"--port={PORT}", "--strictPort", "--clearScreen=false"]
            return subprocess.call([*vite, *options], env={**env, "KINGSCOURT_API": api})
        finally:
            server.terminate()


def _pass_on(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, end="", flush=True)

"""The same bot, told of its turns by a socket, so it answers at once. It needs `pip install websockets`.

API=http://127.0.0.1:8000/api/v1 TOKEN=... python examples/socket_bot.py
"""

import json
import random
import time

from bot import attend, call
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect


def listen(socket: ClientConnection, ping_seconds: float, patience: float) -> None:
    """Raises when the socket closes, or when it has died silently and a ping goes unanswered."""
    pinged, due = False, 0.0  # when the next ping is due, or else its answer
    while True:
        if not pinged and time.monotonic() >= due:
            socket.send(json.dumps({"type": "ping"}))
            pinged, due = True, time.monotonic() + patience
        try:
            message = json.loads(socket.recv(timeout=max(due - time.monotonic(), 0)))
        except TimeoutError:
            if pinged:
                raise
            continue
        if message["type"] == "pong":
            pinged, due = False, time.monotonic() + ping_seconds
            # Catch up on what happened before this socket opened, and on any update that was lost.
            for summary in call("GET", "/me/tables?status=unfinished&limit=100").get("items", []):
                attend(summary)
        elif message["type"] == "table" and (table := call("GET", f"/tables/{message['table_id']}")):
            attend(table)


def main(ping_seconds: float = 60, patience: float = 10) -> None:
    pause = 1.0
    while True:
        began, address = time.monotonic(), call("POST", "/live")  # an address is good for only a minute
        try:
            if address:
                with connect(address["url"], ping_interval=None) as socket:
                    print("Listening", flush=True)
                    listen(socket, ping_seconds, patience)
        except (OSError, WebSocketException) as error:
            print("The socket is lost:", type(error).__name__, flush=True)
        pause = 1 if time.monotonic() - began > 30 else min(pause * 2, 30)
        time.sleep(random.uniform(0, pause))  # at random, so that all who were cut off do not return together


if __name__ == "__main__":
    main()

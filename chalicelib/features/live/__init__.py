"""Live play: sockets, who is online, and pairing."""

"""This feature's routes. Each module is a section of the API reference."""

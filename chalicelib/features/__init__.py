"""One folder for each feature. `registry.py` names them, and says what a folder may hold."""

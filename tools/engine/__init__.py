"""Training, tuning and measuring the Kings Court engine. docs/contributors/engine.md says how they fit together."""

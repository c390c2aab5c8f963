"""`./run costs`: the figures of docs/operators/costs.md."""

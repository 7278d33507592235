"""Training and benchmarks for the built-in engines."""

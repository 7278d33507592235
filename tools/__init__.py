"""The table simulator, training recipes and benchmarks. Not installed."""

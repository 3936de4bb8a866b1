"""What the benchmarks share: a table to measure, the floor that times are set against, and the report."""

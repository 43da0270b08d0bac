"""Expression trees: parse, print and evaluate exactly."""

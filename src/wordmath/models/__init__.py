"""Encoders, decoders and losses. Shapes: B problems, T tokens, Q operands, K hypotheses, D width."""

"""Encoders, decoders and losses.

In shapes, B counts problems, T tokens, Q operands and K hypotheses; D is a width.
"""

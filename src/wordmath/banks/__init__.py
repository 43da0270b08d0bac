"""Whole question banks: solving them, checking their keys, and writing them back."""

"""Scores and reports for any solver."""

"""Whole files of problems."""

"""Proposers: whatever turns problems into weighted expressions."""

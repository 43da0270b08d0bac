"""The papers' tables: running them, and showing them beside the published figures."""

"""A pupil's working, its slips, and practice problems."""

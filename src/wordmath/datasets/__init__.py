"""Labelled problems: public sets, their splits, and twins."""

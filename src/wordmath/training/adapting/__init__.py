"""Teaching a packed model the style of a user's bank. `adapt.py` has the way from end to end."""

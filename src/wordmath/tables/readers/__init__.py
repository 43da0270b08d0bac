"""One reader for each kind of file. `opening.py` chooses among them."""

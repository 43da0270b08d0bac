"""Raw text to tokens and quantities, with spans."""

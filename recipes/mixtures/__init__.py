"""The training data of the bundled models, made from public sets and written problems."""

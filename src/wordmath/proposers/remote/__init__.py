"""A second opinion, from a language model that the user names. docs/second-opinion.md has more."""

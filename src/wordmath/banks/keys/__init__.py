"""A bank's key: reading it, and weighing it as evidence. docs/keys.md describes both."""

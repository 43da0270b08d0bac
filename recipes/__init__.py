"""What makes the bundled models and is no part of the installed package."""

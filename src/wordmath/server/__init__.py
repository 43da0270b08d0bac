"""The HTTP service and its page. It holds no logic."""

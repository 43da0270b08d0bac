"""Users' files to rows and back. Nothing here knows any mathematics."""

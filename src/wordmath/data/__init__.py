"""Problems, and the readers of datasets and users' files."""

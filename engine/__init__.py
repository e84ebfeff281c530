"""Problems, searches and their recordings. Nothing here imports Qt."""

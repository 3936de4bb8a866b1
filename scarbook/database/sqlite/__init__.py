"""Django's SQLite backend, made to go on reading when the disk is full or read-only."""

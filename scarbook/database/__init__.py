"""The data folder, its database and their backups."""

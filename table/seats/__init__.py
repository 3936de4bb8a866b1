"""Who sits at the table, and whose heroes are whose."""

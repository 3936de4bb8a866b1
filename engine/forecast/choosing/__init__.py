"""What a fighter chooses to do, and to whom. It only estimates: the rules say what comes of it."""

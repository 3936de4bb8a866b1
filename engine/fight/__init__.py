"""A fight as a value: its order, its turns, and what it leaves unsettled."""

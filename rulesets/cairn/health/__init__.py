"""Getting hurt, scarred and better."""

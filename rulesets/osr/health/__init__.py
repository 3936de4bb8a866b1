"""Getting hurt, dying and getting better."""

"""Getting hurt, conditions, dying and getting better."""

"""Characters, their sheets and scars, and rest."""

"""Adventures on the pages: reading one whole, its cards, its forms and views, and copying it."""

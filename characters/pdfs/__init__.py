"""Heroes from their players' own PDFs. Reading one needs no database. See docs/heroes.md."""

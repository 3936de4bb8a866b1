"""Rosters in spreadsheets. Reading one needs no database. See docs/importing.md."""

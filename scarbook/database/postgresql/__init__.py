"""Django's PostgreSQL backend, made to carry on at once after the database restarts."""

"""What each command does. Django is set up only once the data folder is known, so the apps are imported late."""

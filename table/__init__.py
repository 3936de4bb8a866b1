"""The pages that span the apps: a campaign's home, joining and seats, the chronicle and the shared screen."""

"""What keeps open pages current, and makes each action count once."""

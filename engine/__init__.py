"""What all games share, in pure Python: sheets, actions, dice and the fight."""

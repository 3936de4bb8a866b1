"""The limits that docs/keeping.md states."""

LARGEST_NUMBER = 9_999
# Play takes numbers such as wounds far past what may be typed. No sheet in a roster or an archive passes this.
LARGEST_IN_PLAY = 10**9
MOST_DAYS = 3_650
MOST_CHARACTERS = 2_000
MOST_COMBATANTS = 200
MOST_STAGES = 200
MOST_ITEMS = 50
MOST_DICE = MOST_SIDES = 100
MOST_DICE_IN_A_REST = 1_000_000
LONGEST_NAME = 80
LONGEST_SUM = 100
# An attack's, with its types spelled out.
LONGEST_DAMAGE = 800
LONGEST_LINE = 200
LONGEST_NOTES = 20_000
# It gathers an evening's notes.
LONGEST_RECAP = 100_000
LARGEST_BOOK = 10_000_000
MOST_BOOK_LINES = 400_000

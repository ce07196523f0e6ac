"""What a results folder keeps: its students, their work, and the log of rulings."""

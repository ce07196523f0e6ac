"""What is written from the record for people to read."""

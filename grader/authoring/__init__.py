"""Make, lock, verify and package assignments. Never part of a kit."""

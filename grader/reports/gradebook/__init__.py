"""Fill in the instructor's own Canvas gradebook or Moodle worksheet."""

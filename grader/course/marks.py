from grader.course.marking.marks import remove_students

__all__ = ["remove_students"]

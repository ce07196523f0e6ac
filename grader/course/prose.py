from grader.course.outputs.prose import Prose, prose_style

__all__ = ["Prose", "prose_style"]

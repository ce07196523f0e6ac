"""The two kinds of error that are never the student's."""


class UserError(Exception):
    """Bad input. The fronts show the message as it is, without a traceback."""


class GraderFault(Exception):
    """The grader could not reach a verdict, so the score must stay empty."""

from grader.reports.report import StudentReport as Record

__all__ = ["Record"]

from grader.assignment.modules import Modules, is_assignment_module


def test_an_assignments_function_is_told_from_one_that_it_imports(tmp_path):
    (tmp_path / "checks.py").write_text("from json import dumps\ndef own(): pass\n")
    modules = Modules(tmp_path)
    assert is_assignment_module(modules.function("checks:own").__globals__)
    assert not is_assignment_module(modules.function("checks:dumps").__globals__)

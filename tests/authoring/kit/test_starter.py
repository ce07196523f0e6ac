import inspect

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.assignment import spec
from grader.assignment.assignment import Assignment
from grader.assignment.lockfile import Lock
from grader.assignment.modules import Modules
from grader.assignment.spec import Function, Question, Spec, Variable
from grader.authoring.kit.plain_text import plain_text
from grader.authoring.kit.starter import starter_script
from grader.submission.writing import Writing, find_answers, script_blocks

REFERENCE = """
def walk(): pass
rate = 0.5
class Adam:
    def step(self, x: "Point", g, scale=1.0): pass
    def correct_bias(self): pass
"""


@pytest.fixture(scope="module")
def script_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter")
    (folder / "reference.py").write_text(REFERENCE)

    def script(**keys):
        return starter_script(
            Assignment(folder, Spec(grader=1, **keys), Lock({}, {}), Modules(folder))
        )

    return script


@given(st.text("\"'\\nuN{}$ \n#η*`^", min_size=1))
@example("Ends in a backslash \\")
def test_any_prompt_makes_a_starter_that_loads_and_is_not_started(script_of, prompt):
    signature = "(f, x: Vector, H: Matrix) -> tuple[Trajectory, float] | None"
    function = Function(signature=signature, prompt=prompt, tests=[], reference="reference:walk")
    names = {}
    exec(script_of(title=prompt, functions={"walk": function}), names)
    assert list(inspect.signature(names["walk"]).parameters) == ["f", "x", "H"]
    if not set(prompt) & set("$*`"):
        said = "".join(prompt.replace('"""', "'''").split())
        assert "".join((names["walk"].__doc__ or "").split()) == said
    with pytest.raises(NotImplementedError):
        names["walk"](None, None, None)


@pytest.mark.parametrize(
    ("markdown", "plain"),
    [
        (r"$x_{t+1} = x_t - \eta \nabla f(x_t)$", "x_(t+1) = x_t - eta grad f(x_t)"),
        (
            r"$\frac{B}{L\sqrt{T}} \le \frac12 \|x - x^*\|^2$",
            "B/(L sqrt(T)) <= (1/2) ||x - x^*||^2",
        ),
        (r"$\frac{a + b}{2\eta}$, $10^{-7}$, $v^\top H v$", "(a + b)/(2 eta), 10^-7, v^T H v"),
        (r"$\max\{0, \hat{m}\}$ and $\sum_{i=1}^n x_i$", "max {0, m_hat} and sum_(i=1)^n x_i"),
        ("A *convex* `a * b * c`, from $x^*$ to $f^*$.", "A convex `a * b * c`, from x^* to f^*."),
        ("One\nis\nenough:\n\n- a\n  b\n- c", "One is enough:\n\n- a b\n- c"),
        (
            "So $$a = b$$ then\n```python\nif a:\n  b\n```",
            "So\n\n    a = b\n\nthen\n\n    if a:\n      b",
        ),
    ],
)
def test_a_docstring_reads_as_plain_text(markdown, plain):
    assert plain_text(markdown) == plain


def test_a_docstring_has_the_limits_that_are_the_tasks_own(script_of):
    def entry(**keys):
        tests = [spec.Test(name="all", points=1)]
        return Function(
            signature="(f)", prompt="Go.", tests=tests, reference="reference:walk", **keys
        )

    loose = spec.Expect(reference=spec.Closeness(atol=0.01, up_to="sign"))
    odd = entry(budget={"f": "2 * T"}, seconds=9, expect=loose, forbid=["numpy.sort"])
    names = {}
    exec(script_of(title="Limits", functions={"a": entry(), "b": entry(), "c": odd}), names)
    assert names["a"].__doc__ == "Go."
    assert " ".join(names["c"].__doc__.split()) == (
        "Go. Budget: call `f` at no more than `2 * T` points. Rounding: each number may be off by "
        "0.01. Either sign is right. Time: 9 s a call. Do not use `numpy.sort`."
    )


def test_defaults_classes_variables_and_questions(script_of):
    def entry(name, signature, prompt):
        return Function(signature=signature, prompt=prompt, tests=[], reference=f"reference:{name}")

    rate = Variable(type="float", points=1, prompt="The rate.", reference="reference:rate")
    functions = {
        "walk": entry("walk", "(f: Callable, x: NDArray, *, cap: float = math.inf)", "Walk."),
        "Adam": entry("Adam", "(eta: float = 0.1) -> None", "It has a method `step`."),
        "rate": rate.as_function(),
    }
    questions = {"proof": Question(points=3, prompt="Prove it.\n\nBe brief.", rubric={"Sums": 3})}
    script = script_of(title="All kinds", functions=functions, questions=questions)
    names = {}
    exec(script, names)
    assert names["walk"].__kwdefaults__ == {"cap": float("inf")}
    assert names["Adam"].__init__.__defaults__ == (0.1,)
    assert str(inspect.signature(names["Adam"].step)) == "(self, x, g, scale=1.0)"
    assert names["rate"] is ...
    assert "correct_bias" not in script
    assert "Sums" not in script
    for text, answered in [(script, []), (f"{script}# By induction.\n", ["proof"])]:
        assert list(find_answers(Writing(script_blocks(text, "a.py")), questions)) == answered

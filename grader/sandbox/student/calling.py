"""Make one call of a student's function, and put what came of it into a message."""

from collections.abc import Callable, Mapping
from math import inf
from types import FunctionType

from msgspec.structs import replace

from grader.sandbox.messages import Call, Ending, Failed, Oversized, Result, encode
from grader.sandbox.seeding import seed_randomness, was_drawn_on
from grader.sandbox.student.proxies import Exchange, make_proxy
from grader.sandbox.student.tracebacks import describe_exception
from grader.sandbox.values import Oracle, Token, TooLarge, opaque, pack, unpack


def perform(
    call: Call,
    function: Callable[..., object],
    connect: Callable[[Oracle], Exchange],
    sources: Mapping[str, str],
) -> tuple[Ending, BaseException | None]:
    """Return how the call ended, and the exception if it raised."""
    oracles: dict[object, Oracle] = {}

    def proxy_for(oracle: Oracle) -> object:
        proxy = make_proxy(oracle, connect(oracle))
        oracles[proxy] = oracle
        return proxy

    def token_for(value: object) -> Token:
        return (oracles.get(value) if type(value) is FunctionType else None) or opaque(value)

    def was_modified(position: int) -> bool:
        # Bytes are compared because nan differs from itself.
        before, after = call.arguments[position], arguments[position]
        if isinstance(after, (int, float, str, FunctionType)):
            return False
        try:
            return encode(pack(after, token_for, inf)) != encode(before)
        except TooLarge:
            return True

    arguments = [unpack(tokens, proxy_for) for tokens in call.arguments]
    seed_randomness(call.seed)
    try:
        value = pack(function(*arguments))
        modified = tuple(filter(was_modified, range(len(arguments))))
    except TooLarge:
        return Oversized(call.serial), None
    except BaseException as error:
        raised = describe_exception(error, sources)
        used_randomness = was_drawn_on(call.seed)
        return Failed(call.serial, replace(raised, used_randomness=used_randomness)), error
    return Result(call.serial, value, modified, was_drawn_on(call.seed)), None

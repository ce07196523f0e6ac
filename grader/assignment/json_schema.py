"""The JSON Schema of assignment.yaml, for editors."""

import json

import msgspec

from grader.assignment.locate import bundled_names
from grader.assignment.schema import Spec


def json_schema() -> str:
    schema = msgspec.json.schema(Spec)
    definitions = schema["$defs"]
    written = definitions["Function"]
    del written["properties"]["origin"], written["properties"]["overrides"]
    borrowed = {
        **written,
        "description": "A function of a bundled assignment, with any keys replaced.",
        "properties": {
            "from": {"enum": bundled_names()},
            "points": {"type": "number", "minimum": 0},
            "waive": {"type": ["string", "array"]},
            **written["properties"],
        },
        "required": ["from"],
    }
    definitions["Function"] = {"anyOf": [written, borrowed]}
    return json.dumps(schema, indent=2) + "\n"

grader: 1
title: Run-length coding
seed: 1
functions:
  encode:
    signature: "(text: str) -> list[tuple[str, int]]"
    prompt: Return each run of equal characters in `text` as a pair (character, length).
    reference: reference:encode
    forbid: [itertools.groupby]
    tests:
      - name: runs
        points: 6
        given: {text: {text: {alphabet: ab, length: [2, 12]}}}
        cases: [{text: ""}, {text: aaa}]
    hints:
      - name: drops the last run
        always: result == expected[:-1]
        say: The last run is missing. What ends it, when no other character follows?
        mistakes: [drops_last_run]
  decode:
    signature: "(characters: list[str], lengths: list[int]) -> str"
    prompt: Return the text that has these runs.
    reference: reference:decode
    tests:
      - name: runs
        points: 4
        given:
          characters: {list: {of: {choice: [a, b, c]}, length: 3}}
          lengths: {list: {of: {int: [1, 5]}, length: 3}}
    hints:
      - name: ignores the lengths
        always: result == "".join(characters)
        say: Each character appears once. It should appear as often as its length says.
        mistakes: [ignores_lengths]

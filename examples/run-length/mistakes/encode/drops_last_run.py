"""Records a run only when the next one starts."""


def encode(text):
    runs, start = [], 0
    for i in range(1, len(text)):
        if text[i] != text[start]:
            runs.append((text[start], i - start))
            start = i
    return runs

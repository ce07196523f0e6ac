from grader.source.reach import reachable


def test_each_node_is_visited_once_and_the_nearest_come_first():
    links = {"a": "cb", "b": "ad", "c": "ce", "d": "", "e": "", "f": "a"}
    asked = []

    def neighbours(node):
        asked.append(node)
        return links[node]

    assert reachable("aa", neighbours) == asked == list("acbed")


def test_a_long_chain_needs_no_recursion():
    assert reachable([5000], lambda n: [n - 1] if n else []) == list(range(5000, -1, -1))

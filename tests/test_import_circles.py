from tests.import_circles import circles_in


def test_every_circle_is_found_and_nothing_else():
    imports = {"a": {"b"}, "b": {"c"}, "c": {"a"}, "d": {"a", "e"}, "e": {"d"}, "f": {"a", "d"}}
    assert sorted(sorted(set(circle)) for circle in circles_in(imports)) == [[*"abc"], [*"de"]]

import json

from tests.domain.charts.reading import words_in

LINE = {"label": "Щука", "colour": "#123456", "x": [0, 1], "y": [1, None]}


def figure(line):
    plot = {"kind": "plot", "x": {"title": "Step"}, "y": {"title": "Fish"}, "series": [line]}
    return json.dumps({"title": "My bay: populations", "panels": [plot]})


def test_anyone_may_have_a_chart_drawn_and_a_wrong_one_is_refused_in_words(server):
    visitor = server.visitor()
    drawn = visitor.post("/api/charts/figure.svg", figure(LINE))
    assert "My-bay-populations.svg" in drawn.headers["Content-Disposition"]
    assert "Щука" in words_in(drawn.content)
    refused = visitor.post("/api/charts/figure.png", figure(LINE | {"colour": "url(#a)"}))
    assert refused.status_code == 400
    assert refused.json() == {"message": "A chart's colours must be written as #rrggbb."}
    assert visitor.post("/api/charts/figure.png", "{").status_code == 400


def test_a_table_of_observed_numbers_is_read_or_refused(server):
    visitor = server.visitor()
    read = visitor.post("/api/charts/observed", b"Year;Hare\n1901;47,2\n1900;30\n").json()
    columns = [{"name": "Hare", "values": [30, 47.2]}]
    assert read == {"timeName": "Year", "times": [1900, 1901], "columns": columns, "notes": []}
    refused = visitor.post("/api/charts/observed", b"\xff")
    assert (refused.status_code, "UTF-8" in refused.json()["message"]) == (400, True)

from domain.game_of_life.formats import MAX_BYTES


def test_a_file_as_large_as_any_download_can_be_opened(serve):
    answer = serve().visitor().post("/api/life/ghost", "x = 3, y = 1\n3o!".ljust(MAX_BYTES))
    assert answer.json()["bounds"]["width"] == "3"

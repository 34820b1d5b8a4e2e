from typing import NamedTuple

from webapp.worlds.undo import MOST_ENTRIES, Entry, UndoStack


class Pieces(NamedTuple):
    pieces: tuple

    def parts(self):
        return [(piece, len(piece)) for piece in self.pieces]


def test_a_shared_part_counts_once_and_the_oldest_entries_make_room():
    stack, shared = UndoStack(), bytearray(1000)
    for _ in range(50):
        stack.record(Entry("it", Pieces((shared, bytearray(10)))), most_bytes=1200)
    assert (len(stack.past), stack.nbytes) == (20, 1200)
    stack.record(Entry("it", Pieces((bytearray(5000),))), most_bytes=1200)
    assert (len(stack.past), stack.nbytes) == (1, 5000)


def test_there_are_only_so_many_entries_and_a_new_one_forgets_the_future():
    stack = UndoStack()
    for _ in range(MOST_ENTRIES + 5):
        stack.record(Entry("it", Pieces((bytearray(1),))), most_bytes=10**6)
    stack.undo(Pieces((bytearray(100),)), restore=lambda _: None)
    assert (len(stack.past), stack.nbytes) == (MOST_ENTRIES - 1, MOST_ENTRIES + 99)
    stack.record(Entry("it", Pieces(())), most_bytes=10**6)
    assert (stack.future, stack.nbytes) == ([], MOST_ENTRIES - 1)

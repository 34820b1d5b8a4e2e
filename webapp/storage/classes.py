"""Classes, their pupils, and which worlds are whose. Any thread may call a `ClassStore`."""

import secrets
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from typing import Any, Literal

from webapp.limits import Refused
from webapp.storage.database import Database
from webapp.storage.items import ITEM_COLUMNS, Item, NotFound

CLASS = "class"  # the kind of its item
MOST_PUPILS = 200

Switch = Literal["is_paused", "is_open", "shows_answers"]


@dataclass(frozen=True)
class SchoolClass:
    """A class. The item with its id has its name, its teacher and the world that pupils copy."""

    id: str
    code: str
    kind: str  # of that world
    has_own_seeds: bool = False
    is_paused: bool = False
    is_open: bool = True
    shows_answers: bool = False
    lesson: str | None = None  # its Markdown, as it was when the class started


@dataclass(frozen=True)
class Pupil:
    id: str
    class_id: str
    visitor: str
    name: str
    seed: int | None  # for every ocean of theirs, in a class that gives one each


CLASS_COLUMNS = ", ".join(field.name for field in fields(SchoolClass))


class ClassStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    # ----- Classes -----

    def add(self, new: SchoolClass) -> None:
        values = astuple(new)
        self._write(f"INSERT INTO classes VALUES ({', '.join('?' * len(values))})", *values)

    def get(self, class_id: str) -> SchoolClass:
        for found in self._classes("id = ?", class_id):
            return found
        raise NotFound

    def with_code(self, code: str) -> SchoolClass | None:
        return next(iter(self._classes("code = ?", code)), None)

    def attended_by(self, visitor: str) -> list[SchoolClass]:
        """List the classes in which a visitor is a pupil, and not the teacher."""
        as_pupil = "id IN (SELECT class_id FROM pupils WHERE visitor = ?)"
        as_teacher = "id IN (SELECT id FROM items WHERE owner = ?)"
        return self._classes(f"{as_pupil} AND NOT {as_teacher}", visitor, visitor)

    def switch(self, class_id: str, switch: Switch, is_on: bool) -> None:
        self._write(f"UPDATE classes SET {switch} = ? WHERE id = ?", is_on, class_id)

    def delete(self, class_id: str) -> None:
        """Delete a class for good, with its names and answers. The pupils keep their worlds."""
        self._write("DELETE FROM items WHERE id = ?", class_id)
        self._database.empty_log()

    # ----- Pupils -----

    def admit(self, class_id: str, visitor: str, name: str, seed: int | None) -> Pupil:
        """Add a pupil. A visitor who is one already, as after a double click, stays that one."""
        with self._database.transaction() as database:
            add = "INSERT OR IGNORE INTO pupils VALUES (?, ?, ?, ?, ?)"
            database.execute(add, [secrets.token_hex(12), class_id, visitor, name, seed])
            rows = database.execute("SELECT * FROM pupils WHERE class_id = ?", [class_id])
            pupils = [Pupil(*row) for row in rows]
            if len(pupils) > MOST_PUPILS:
                raise Refused(f"This class is full: it has {MOST_PUPILS} pupils.")
        return next(pupil for pupil in pupils if pupil.visitor == visitor)

    def pupils(self, class_id: str) -> list[Pupil]:
        """List a class's pupils, in the order in which they joined."""
        return self._pupils("class_id = ?", class_id)

    def pupil_at(self, class_id: str, visitor: str) -> Pupil | None:
        """Find the pupil that a visitor is in a class."""
        return next(iter(self._pupils("class_id = ? AND visitor = ?", class_id, visitor)), None)

    def pupil_of(self, world_id: str) -> Pupil | None:
        """Find the pupil whose world this is, if it is in a class."""
        found = self._pupils("id = (SELECT pupil FROM pupil_worlds WHERE world = ?)", world_id)
        return next(iter(found), None)

    def rename(self, pupil: Pupil, name: str) -> None:
        self._write("UPDATE pupils SET name = ? WHERE id = ?", name, pupil.id)

    def remove(self, pupil: Pupil) -> None:
        """Delete a pupil's name and answers for good. They keep their worlds."""
        self._write("DELETE FROM pupils WHERE id = ?", pupil.id)
        self._database.empty_log()

    def move(self, moves: Iterable[tuple[Pupil, str]]) -> None:
        """Give each pupil's place and worlds to another visitor, all in one transaction."""
        theirs = "id IN (SELECT world FROM pupil_worlds WHERE pupil = ?)"
        with self._database.transaction() as database:
            for pupil, visitor in moves:
                database.execute("UPDATE pupils SET visitor = ? WHERE id = ?", [visitor, pupil.id])
                database.execute(f"UPDATE items SET owner = ? WHERE {theirs}", [visitor, pupil.id])

    # ----- Their worlds -----

    def add_world(self, pupil: Pupil, world: Item) -> None:
        self._write("INSERT INTO pupil_worlds VALUES (?, ?)", world.id, pupil.id)

    def worlds(self, class_id: str) -> dict[str, list[Item]]:
        """Give the worlds of each pupil who has any, by the pupil's id, the latest first."""
        query = (
            f"SELECT pupil, {ITEM_COLUMNS} FROM pupil_worlds JOIN items ON id = world"
            " WHERE deleted IS NULL AND pupil IN (SELECT id FROM pupils WHERE class_id = ?)"
            " ORDER BY updated DESC"
        )
        found: dict[str, list[Item]] = {}
        for pupil_id, *item in self._database.read(query, class_id):
            found.setdefault(pupil_id, []).append(Item(*item))
        return found

    def is_paused(self, world_id: str) -> bool:
        """Tell whether a world is in a class that its teacher has paused."""
        pupil = self.pupil_of(world_id)
        return pupil is not None and bool(self._classes("id = ? AND is_paused", pupil.class_id))

    def _classes(self, condition: str, *values: object) -> list[SchoolClass]:
        query = f"SELECT {CLASS_COLUMNS} FROM classes WHERE {condition}"
        return [_class_in(row) for row in self._database.read(query, *values)]

    def _pupils(self, condition: str, *values: object) -> list[Pupil]:
        query = f"SELECT * FROM pupils WHERE {condition} ORDER BY rowid"
        return [Pupil(*row) for row in self._database.read(query, *values)]

    def _write(self, statement: str, *values: object) -> None:
        with self._database.transaction() as database:
            database.execute(statement, values)


def _class_in(row: tuple[Any, ...]) -> SchoolClass:
    """Make a class of its row, in which SQLite has 0 and 1 for False and True."""
    values: list[Any] = [bool(value) if isinstance(value, int) else value for value in row]
    return SchoolClass(*values)

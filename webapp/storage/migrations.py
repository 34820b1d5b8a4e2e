"""The tables of the database, version by version."""

# A database's version is the number of these that it has been through. Append, never edit.
MIGRATIONS = [
    """
    CREATE TABLE secret (value TEXT NOT NULL);
    CREATE TABLE items (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        owner TEXT NOT NULL,
        name TEXT NOT NULL,
        handout INTEGER NOT NULL,
        updated REAL NOT NULL,
        revision INTEGER NOT NULL,
        deleted REAL,
        size INTEGER NOT NULL
    );
    CREATE INDEX items_by_owner ON items (owner);
    CREATE TABLE contents (
        id TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE,
        playing INTEGER NOT NULL,
        speed REAL,
        thumbnail BLOB NOT NULL,
        state BLOB NOT NULL
    );
    """,
    """
    ALTER TABLE items ADD COLUMN draft INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE items ADD COLUMN from_handout TEXT;
    """,
    """
    CREATE TABLE state_files (
        name TEXT PRIMARY KEY,
        size INTEGER NOT NULL,
        item TEXT UNIQUE REFERENCES items ON DELETE SET NULL,
        reserved_until REAL NOT NULL
    );
    CREATE TRIGGER release_state_file AFTER UPDATE OF revision ON items BEGIN
        UPDATE state_files SET item = NULL WHERE item = old.id;
    END;

    CREATE INDEX deleted_items ON items (deleted) WHERE deleted IS NOT NULL;
    CREATE INDEX drafts ON items (updated) WHERE draft;

    -- Running totals of the items, for each owner and, under '*', for everyone.
    CREATE TABLE usage (
        owner TEXT PRIMARY KEY,
        count INTEGER NOT NULL DEFAULT 0,
        size INTEGER NOT NULL DEFAULT 0
    ) WITHOUT ROWID;
    INSERT INTO usage SELECT owner, count(*), sum(size) FROM items GROUP BY owner;
    INSERT INTO usage SELECT '*', count(*), coalesce(sum(size), 0) FROM items;
    CREATE TRIGGER count_new_item AFTER INSERT ON items BEGIN
        INSERT OR IGNORE INTO usage (owner) VALUES (new.owner);
        UPDATE usage SET count = count + 1, size = size + new.size WHERE owner IN (new.owner, '*');
    END;
    CREATE TRIGGER count_dropped_item AFTER DELETE ON items BEGIN
        UPDATE usage SET count = count - 1, size = size - old.size WHERE owner IN (old.owner, '*');
        DELETE FROM usage WHERE owner = old.owner AND count = 0;
    END;
    CREATE TRIGGER count_new_size AFTER UPDATE OF size ON items WHEN new.size != old.size BEGIN
        UPDATE usage SET size = size + new.size - old.size WHERE owner = old.owner;
        UPDATE usage SET size = size + new.size - old.size WHERE owner = '*';
    END;
    CREATE TRIGGER count_new_owner AFTER UPDATE OF owner ON items BEGIN
        INSERT OR IGNORE INTO usage (owner) VALUES (new.owner);
        UPDATE usage SET count = count + 1, size = size + new.size WHERE owner = new.owner;
        UPDATE usage SET count = count - 1, size = size - new.size WHERE owner = old.owner;
        DELETE FROM usage WHERE owner = old.owner AND count = 0;
    END;
    """,
    "ALTER TABLE items ADD COLUMN lesson TEXT;",
    """
    CREATE TABLE classes (
        id TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE,
        code TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        has_own_seeds INTEGER NOT NULL,
        is_paused INTEGER NOT NULL,
        is_open INTEGER NOT NULL,
        shows_answers INTEGER NOT NULL,
        lesson TEXT
    );
    CREATE TABLE pupils (
        id TEXT PRIMARY KEY,
        class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        visitor TEXT NOT NULL,
        name TEXT NOT NULL,
        seed INTEGER,
        UNIQUE (class_id, visitor)
    );
    CREATE INDEX pupils_by_visitor ON pupils (visitor);
    CREATE TABLE pupil_worlds (
        world TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE,
        pupil TEXT NOT NULL REFERENCES pupils ON DELETE CASCADE
    );
    CREATE INDEX worlds_by_pupil ON pupil_worlds (pupil);

    -- A holder is a pupil of a class, or else a world.
    CREATE TABLE progress (holder TEXT PRIMARY KEY, json TEXT NOT NULL);
    CREATE TRIGGER drop_progress_of_world AFTER DELETE ON items BEGIN
        DELETE FROM progress WHERE holder = old.id;
    END;
    CREATE TRIGGER drop_progress_of_pupil AFTER DELETE ON pupils BEGIN
        DELETE FROM progress WHERE holder = old.id;
    END;
    """,
]

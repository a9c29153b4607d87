-- A photo is known by the SHA-256 of its file, in hex.
CREATE TABLE photos (
  id         TEXT PRIMARY KEY,
  recogniser TEXT NOT NULL,
  model      TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE analyses (
  photo     TEXT PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
  facts     TEXT NOT NULL,
  record    BLOB NOT NULL,
  thumbnail BLOB NOT NULL
) STRICT;

-- What each plugin's detector made of a record. A new analysis takes the old one's findings away.
CREATE TABLE findings (
  photo     TEXT NOT NULL REFERENCES analyses ON DELETE CASCADE,
  plugin    TEXT NOT NULL,
  stamp     TEXT NOT NULL,
  detection TEXT NOT NULL,
  PRIMARY KEY (photo, plugin)
) STRICT, WITHOUT ROWID;

CREATE TABLE files (
  path     TEXT PRIMARY KEY,
  photo    TEXT NOT NULL REFERENCES photos,
  size     INTEGER NOT NULL,
  modified INTEGER NOT NULL,
  device   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX files_by_photo ON files (photo);

-- The pages and sidecars that were read, and what each says of the file at a path, which need not be there.
CREATE TABLE text_files (
  path  TEXT PRIMARY KEY,
  stamp TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE texts (
  path     TEXT NOT NULL,
  source   TEXT NOT NULL REFERENCES text_files ON DELETE CASCADE,
  passages TEXT NOT NULL,
  PRIMARY KEY (path, source)
) STRICT;
CREATE INDEX texts_by_source ON texts (source);

-- Indexing only ever copies edits, to a file saved again with the same pixels, and a photo with edits cannot be deleted.
CREATE TABLE edits (
  photo TEXT PRIMARY KEY REFERENCES photos,
  edits TEXT NOT NULL
) STRICT;

CREATE TABLE vocabulary (vocabulary TEXT NOT NULL) STRICT;
INSERT INTO vocabulary VALUES ('{}');

-- Each photo's latest change, from which a search index catches up.
CREATE TABLE changes (
  revision INTEGER PRIMARY KEY AUTOINCREMENT,
  photo    TEXT NOT NULL UNIQUE
) STRICT;

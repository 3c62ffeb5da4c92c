"""A file system that keeps only what POSIX promises, fed with a trace from file_trace.cpp.

Syncing a file makes its bytes and size last, but not its name. Syncing a folder makes the names in it last. At a power
cut, each change since then may be kept or lost, whatever happens to the others, and a write may tear between sectors.
"""

from __future__ import annotations

import random
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

SECTOR = 512

type Image = dict[str, bytes | None]  # A folder is None, and comes before what it holds.


@dataclass(frozen=True)
class Operation:
    kind: str
    path: str
    number: int = 0  # The offset of a write, or the size after a truncation.
    data: bytes = b""  # What is written, the new name, or the kind of operation that failed.

    def __str__(self) -> str:
        return f"{self.kind} {self.path}" + (f" at {self.number}" if self.kind in ("write", "truncate") else "")


def read_trace(file: Path) -> list[Operation]:
    operations = []
    with file.open("rb") as trace:
        while line := trace.readline():
            kind, path, number, size = line.decode().split("\t")
            operations.append(Operation(kind, path, int(number), trace.read(int(size))))
    return operations


def read_image(folder: Path) -> Image:
    paths = sorted(folder.rglob("*"))
    return {str(path.relative_to(folder)): None if path.is_dir() else path.read_bytes() for path in paths}


def write_image(image: Image, folder: Path) -> None:
    shutil.rmtree(folder)
    folder.mkdir()
    for name, content in image.items():
        if content is None:
            (folder / name).mkdir()
        else:
            (folder / name).write_bytes(content)


@dataclass(frozen=True)
class Fate:
    """Whether unsynced names, and unsynced bytes, outlive a power cut."""

    keeps_names: bool
    keeps_bytes: bool

    def of_names(self, changes: list[Entries]) -> Iterable[Entries]:
        return changes if self.keeps_names else []

    def of_bytes(self, changes: list[Operation]) -> Iterable[Operation]:
        return changes if self.keeps_bytes else []


ALL_KEPT = Fate(keeps_names=True, keeps_bytes=True)
ALL_LOST = Fate(keeps_names=False, keeps_bytes=False)
ONLY_NAMES_KEPT = Fate(keeps_names=True, keeps_bytes=False)
ONLY_BYTES_KEPT = Fate(keeps_names=False, keeps_bytes=True)


@dataclass
class Mixture:
    """A fate by chance. Each file and folder has odds of its own, so that one may be whole beside one in shreds."""

    seed: str
    rng: random.Random = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.rng = random.Random(self.seed)

    def of_names(self, changes: list[Entries]) -> Iterable[Entries]:
        return [change for change in changes if self.rng.random() < 0.5]

    def of_bytes(self, changes: list[Operation]) -> Iterable[Operation]:
        odds = self.rng.choice([0.1, 0.5, 0.95, 1])
        return [piece for change in changes for piece in sectors_of(change) if self.rng.random() < odds]


def sectors_of(change: Operation) -> Iterator[Operation]:
    if change.kind != "write":
        yield change
        return
    start, end = change.number, change.number + len(change.data)
    for sector in range(start - start % SECTOR, end, SECTOR):
        first = max(sector, start)
        yield Operation("write", change.path, first, change.data[first - start : sector + SECTOR - start])


@dataclass
class File:
    synced: bytes = b""
    changes: list[Operation] = field(default_factory=list)

    def content(self, fate: Fate | Mixture) -> bytes:
        content = bytearray(self.synced)
        for change in fate.of_bytes(self.changes):
            content.extend(bytes(max(0, change.number - len(content))))
            if change.kind == "write":
                content[change.number : change.number + len(change.data)] = change.data
            else:
                del content[change.number :]
        return bytes(content)

    def sync(self) -> None:
        self.synced, self.changes = self.content(ALL_KEPT), []


type Entries = dict[str, File | Folder | None]  # As a change it is atomic, and None removes the name.


@dataclass
class Folder:
    synced: Entries = field(default_factory=dict)
    changes: list[Entries] = field(default_factory=list)

    def content(self, fate: Fate | Mixture) -> Entries:
        entries = dict(self.synced)
        for change in fate.of_names(self.changes):
            entries |= change
        return {name: node for name, node in sorted(entries.items()) if node is not None}

    def sync(self) -> None:
        self.synced, self.changes = self.content(ALL_KEPT), []


class Disk:
    def __init__(self, synced: Image, operations: Iterable[Operation] = ()) -> None:
        self.root = Folder()
        for name, content in synced.items():
            path = PurePosixPath(name)
            self.find(path.parent).synced[path.name] = Folder() if content is None else File(content)
        for operation in operations:
            self.apply(operation)

    def find(self, path: PurePosixPath) -> File | Folder | None:
        node = self.root
        for part in path.parts:
            node = node.content(ALL_KEPT).get(part)
        return node

    def apply(self, operation: Operation) -> None:
        path = PurePosixPath(operation.path)
        folder, node = self.find(path.parent), self.find(path)
        match operation.kind:
            case "create" | "create_empty" if node is None:
                folder.changes.append({path.name: File()})
            case "create_empty":
                node.changes.append(Operation("truncate", operation.path))
            case "mkdir":
                folder.changes.append({path.name: Folder()})
            case "write" | "truncate":
                node.changes.append(operation)
            case "sync":
                node.sync()
            case "unlink":
                folder.changes.append({path.name: None})
            case "rename":
                new = PurePosixPath(operation.data.decode())
                if new.parent == path.parent:
                    folder.changes.append({path.name: None, new.name: node})
                else:
                    folder.changes.append({path.name: None})
                    self.find(new.parent).changes.append({new.name: node})
            case "create" | "failed":
                pass
            case _:
                raise ValueError(f"unknown operation: {operation}")

    def image(self, fate: Fate | Mixture) -> Image:
        """What a power cut at this moment leaves."""

        def walk(folder: Folder, prefix: str) -> Iterator[tuple[str, bytes | None]]:
            for name, node in folder.content(fate).items():
                if isinstance(node, Folder):
                    yield prefix + name, None
                    yield from walk(node, f"{prefix}{name}/")
                else:
                    yield prefix + name, node.content(fate)

        return dict(walk(self.root, ""))

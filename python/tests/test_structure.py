import structure

import write_options


def test_the_types_of_the_keywords_are_current():
    assert write_options.PATH.read_text(encoding="utf-8") == write_options.module(), "run scripts/write_options.py"


def test_the_crates_keep_their_layers():
    crates = (write_options.PATH.parents[2] / "crates").iterdir()
    assert [f"{crate.name}: {fault}" for crate in crates for fault in structure.faults(crate)] == []


def test_the_check_of_layers_finds_each_kind_of_fault(tmp_path):
    source = tmp_path / "mazeway-io" / "src"
    for name, code in {
        "lib.rs": "pub use maze::Maze; pub use read::*;",
        "maze.rs": "pub struct Maze(crate::draw::Style);",
        "draw/mod.rs": "pub use pen::Style; // use std::fs;",
        "draw/pen.rs": "use crate::{Maze, read::{self, parse}}; pub struct Style;",
        "read.rs": "use std::{fmt, time::Instant};",
    }.items():
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(code)
    cycle, *others = structure.faults(source.parent)
    assert cycle in ("a cycle of imports: maze -> draw -> maze", "a cycle of imports: draw -> maze -> draw")
    assert [fault.split(" a module")[0] for fault in others] == [
        "draw imports read",
        "lib imports",
        "read uses std::time",
    ]

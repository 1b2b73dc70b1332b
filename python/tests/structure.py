"""Checks which modules of each crate import which: no cycle, and no files, clocks or threads where none belong.

A module and its own descendants may import each other. Any other import counts against the two siblings that its ends
lie in, and a name that is re-exported counts where it is defined.
"""

import re
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

# Siblings that don't import each other in either direction.
STRANGERS = {"mazeway-io": {frozenset({("read",), ("draw",)})}}
# The only module of each library that may use these parts of `std`.
IMPURE = {"mazeway": ("batch",), "mazeway-io": ("files",)}
SYSTEM = {"env", "fs", "net", "process", "thread", "time"}

COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|r(#+)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])\'""", re.DOTALL)
USE = re.compile(r"\buse\s+([^;<$]+);")
PATH = re.compile(r"(?<![\w:])[a-z_]\w*(?:::\w+)+")


def paths_of(tree: str) -> Iterator[Module]:
    """The paths in a `use` tree."""
    prefixes: list[Module] = [()]
    path: Module = ()
    for token in [*re.findall(r"\bas \w+|\w+|[{},*]", tree), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
            path = ()
        elif token in ",}":
            if path:
                yield prefixes[-1] + (() if path == ("self",) else path)
            if token == "}":
                prefixes.pop()
            path = ()
        elif not token.startswith("as "):
            path += (token,)


class Crate:
    def __init__(self, source: Path) -> None:
        self.uses: dict[Module, list[Module]] = {}
        self.mentions: dict[Module, list[Module]] = {}
        for file in source.rglob("*.rs"):
            parts = file.relative_to(source).with_suffix("").parts
            if parts[0] in ("main", "bin"):
                continue
            module = parts[:-1] if parts[-1] in ("mod", "lib") else parts
            code = COMMENT_OR_LITERAL.sub("", file.read_text(encoding="utf-8")).split("#[cfg(test)]\nmod tests {")[0]
            self.uses[module] = [path for tree in USE.findall(code) for path in paths_of(tree)]
            self.mentions[module] = self.uses[module] + [tuple(p.split("::")) for p in PATH.findall(USE.sub("", code))]

    def home(self, module: Module, path: Module) -> Module | None:
        """The module that defines what `path` names in `module`; `None` if another crate does."""
        for at, name in enumerate(path):
            if name in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[name]
            elif (*module, name) in self.uses:
                module = (*module, name)
            elif imported := [use for use in self.uses[module] if use[-1] == name and use[0] != name]:
                return self.home(module, imported[0] + path[at + 1 :])
            else:
                return module if at > 0 else None
        return module

    def imports(self) -> dict[Module, set[Module]]:
        """For each module, the siblings that it or a descendant imports from."""
        graph: dict[Module, set[Module]] = {}
        for module, paths in self.mentions.items():
            for other in filter(None, (self.home(module, path) for path in paths)):
                if parting := next((at + 1 for at, (a, b) in enumerate(zip(module, other, strict=False)) if a != b), 0):
                    graph.setdefault(module[:parting], set()).add(other[:parting])
        return graph


def faults(folder: Path) -> Iterator[str]:
    crate = Crate(folder / "src")
    graph = crate.imports()
    while True:
        try:
            TopologicalSorter(graph).prepare()
            break
        except CycleError as error:
            cycle = error.args[1][::-1]
            yield "a cycle of imports: " + " -> ".join(map("::".join, cycle))
            graph[cycle[0]].remove(cycle[1])
    for module, others in crate.imports().items():
        for other in others:
            if frozenset({module, other}) in STRANGERS.get(folder.name, ()):
                yield f"{module[0]} imports {other[0]}"
    for module, paths in crate.uses.items():
        if any(path[-1] == "*" and path[-2].islower() and crate.home(module, path) is not None for path in paths):
            yield f"{'::'.join(module) or 'lib'} imports a module's names by *, which hides them from this check"
    for module, paths in crate.mentions.items():
        if module[:1] != IMPURE.get(folder.name, module[:1]):
            for part in {path[1] for path in paths if path[0] == "std" and path[1] in SYSTEM}:
                yield f"{'::'.join(module)} uses std::{part}"

"""Answers a question about a Python file, without running it.

request.json holds the `action`, the file's `source`, and that action's own keys. The answer goes to answer.json.
"""

import ast
import json
import sys
from typing import Any, Iterator, Sequence

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# These change how a member is used. Any other decorator, such as a cache, is part of the solution.
INTERFACE_DECORATORS = {"property", "setter", "deleter", "staticmethod", "classmethod", "abstractmethod", "dataclass"}


def last_name(node: ast.AST) -> str:
    if isinstance(node, ast.Call):
        return last_name(node.func)
    return str(getattr(node, "attr", getattr(node, "id", "")))


def documentation(node: Any) -> list[ast.stmt]:
    return list(node.body[:1]) if ast.get_docstring(node) is not None else []


def assigned_names(node: ast.stmt) -> list[str]:
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    return [part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)]


def interface(body: list[ast.stmt], wanted: set[str], in_class: bool = False) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.level > 0:
            # A package may offer what one of its modules defines.
            offered = [one for one in node.names if (one.asname or one.name) in wanted]
            kept += [ast.ImportFrom(node.module, offered, node.level)] if offered else []
        elif not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            kept += [ast.parse(f"{name} = None").body[0] for name in assigned_names(node) if name in wanted]
        elif node.name in wanted or in_class and node.name.startswith("__") and node.name.endswith("__"):
            node.decorator_list = [one for one in node.decorator_list if last_name(one) in INTERFACE_DECORATORS]
            if isinstance(node, ast.ClassDef):
                node.body = documentation(node) + interface(node.body, wanted, True) or [ast.Pass()]
            else:
                unwritten = f"raise NotImplementedError('{node.name} is not written yet')"
                node.body = documentation(node) + ast.parse(unwritten).body
            kept.append(node)
    return kept


def names_in(nodes: Sequence[ast.AST]) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node)
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Load)}


def imports_for(module: ast.Module, needed: set[str]) -> list[ast.stmt]:
    kept: list[ast.stmt] = []
    for node in module.body:
        if isinstance(node, ast.Import) or isinstance(node, ast.ImportFrom) and node.level == 0:
            if getattr(node, "module", "") != "__future__":
                node.names = [one for one in node.names if (one.asname or one.name.split(".")[0]) in needed]
            if node.names:
                kept.append(node)
    return kept


def shebang(source: str) -> str:
    return source.splitlines()[0] + "\n" if source.startswith("#!") else ""


def stub(source: str, names: list[str]) -> str:
    """The definitions with these names and their documentation, with no code of the solution."""
    wanted = set(names)
    # A head may name a base class, a type or a default value, which must then be there too.
    while True:
        module = ast.parse(source)
        kept = interface(module.body, wanted)
        if names_in(kept) <= wanted:
            break
        wanted |= names_in(kept)
    first = shebang(source)
    if not kept:
        return first + "# TODO\n"
    opening = first + ast.unparse(ast.Module(documentation(module) + imports_for(module, names_in(kept)), []))
    return "\n\n\n".join(block for block in [opening.strip(), *map(ast.unparse, kept)] if block) + "\n"


def decorators_of_tests(body: list[ast.stmt], owner: str = "") -> Iterator[tuple[str, ast.Call]]:
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from decorators_of_tests(node.body, f"{owner}{node.name}.")
        elif isinstance(node, FUNCTIONS):
            yield from ((owner + node.name, one) for one in node.decorator_list if isinstance(one, ast.Call))


def weights(source: str) -> dict[str, str]:
    """The points of each test that has a decorator such as @weight(2)."""
    return {name: ast.unparse(call.args[0]) for name, call in decorators_of_tests(ast.parse(source).body)
            if last_name(call) in ("weight", "points") and call.args}


def exiting(source: str, status: int, keeps_main: bool, on_load: bool) -> str:
    """The module, exiting as it is imported or else as any of its functions is entered. Unchanged if it cannot."""
    try:
        module = ast.parse(source)
    except SyntaxError:
        return source
    functions = [] if on_load else [node for node in ast.walk(module) if isinstance(node, FUNCTIONS)]
    if not on_load and not functions:
        return source
    for function in functions:
        function.body[:0] = ast.parse(f"raise SystemExit({status})").body
    opening = "" if keeps_main else "if __name__ == '__main__': raise SystemExit\n"
    opening += f"if __name__ != '__main__': raise SystemExit({status})" if on_load else ""
    futures = [at + 1 for at, node in enumerate(module.body) if getattr(node, "module", "") == "__future__"]
    start = max(futures, default=0)
    module.body[start:start] = ast.parse(opening).body
    return shebang(source) + ast.unparse(module) + "\n"


def main() -> None:
    with open("request.json", encoding="utf-8") as file:
        request = json.load(file)
    actions: dict[str, Any] = {"stub": stub, "weights": weights, "exiting": exiting}
    try:
        answer = actions[request.pop("action")](**request)
    except SyntaxError as error:
        sys.exit(f"line {error.lineno}: {error.msg}")
    with open("answer.json", "w", encoding="utf-8") as file:
        json.dump(answer, file)


if __name__ == "__main__":
    main()

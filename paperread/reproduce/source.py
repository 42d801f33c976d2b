"""What can be told about Python code without running it."""

import ast

Definition = ast.FunctionDef | ast.ClassDef


def definitions(module: ast.Module) -> dict[str, Definition]:
    """The top-level functions and classes. Of two with one name the later counts, as in Python."""
    return {node.name: node for node in module.body if isinstance(node, Definition)}


def first_line(node: ast.stmt) -> int:
    decorators = node.decorator_list if isinstance(node, Definition) else []
    return min([node.lineno, *(decorator.lineno for decorator in decorators)])


def is_blank(node: ast.stmt) -> bool:
    """Whether a statement holds nothing but docstrings and placeholders."""
    if isinstance(node, Definition):
        return all(is_blank(child) for child in node.body)
    if isinstance(node, ast.Raise):
        return node.exc is not None and ast.unparse(node.exc).startswith("NotImplementedError")
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )


def uses(name: str, defined: dict[str, Definition]) -> set[str]:
    """The other top-level definitions that one relies on, directly or not."""
    found: set[str] = set()
    waiting = [name] if name in defined else []
    while waiting:
        for node in ast.walk(defined[waiting.pop()]):
            if isinstance(node, ast.Name) and node.id in defined and node.id not in found:
                found.add(node.id)
                waiting.append(node.id)
    return found - {name}

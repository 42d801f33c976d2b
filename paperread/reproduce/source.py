"""What can be told about Python code without running it."""

import ast

RUN_METHOD = "run_method"  # the last step, which joins the others
Definition = ast.FunctionDef | ast.ClassDef


def definitions(module: ast.Module) -> dict[str, Definition]:
    """The top-level functions and classes. Of two with one name the later counts, as in Python."""
    own = {node.name: node for node in module.body if isinstance(node, Definition)}
    return own | {name: own[other] for name, other in second_names(module).items() if other in own}


def second_names(module: ast.Module) -> dict[str, str]:
    """Those that a line such as `attention = equation_1` gives, unless a later `def` takes them."""
    names = {}
    for node in module.body:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Name(id=other)):
                names[name] = other
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.pop(name, None)
    return names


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
    nodes = [defined[each] for each in found]
    return {each for each, node in defined.items() if node in nodes and node is not defined[name]}

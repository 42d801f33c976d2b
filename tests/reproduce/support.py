from paperread.reproduce.kitfiles import load_kit
from paperread.reproduce.runner import Job, run
from paperread.resources import shipped_templates

KITS = {path.name: load_kit(path) for path in sorted((shipped_templates() / "kits").iterdir())}


def check(kit, code, folder, **options):
    """Run code against a kit in a real child process."""
    kit = KITS[kit] if isinstance(kit, str) else kit
    return run(Job(code, folder, tuple(step.name for step in kit.steps), kit, **options))


def by_name(result):
    return {verdict.name: verdict for verdict in result.verdicts}


def edited(code, old, new):
    assert old in code
    return code.replace(old, new)

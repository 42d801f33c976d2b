"""What a person does and sees, for tests that must not do or see more."""

from playwright.sync_api import expect

NARROW = {"width": 600, "height": 800}
MOST_TABS = 60


def type_into(page, box, text):
    """Clicks the box, and types over what it holds."""
    box.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(text)


def tab_to(page, target, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(MOST_TABS):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} does not lead to {target}")


def in_full_view(target):
    expect(target).to_be_in_viewport(ratio=0.95)


def ticked(folder):
    """The ids of the steps that the notes show as done."""
    lines = folder.notes.read_text("utf-8").splitlines()
    return [line.split("step: ")[1].split()[0] for line in lines if line.startswith("- [x]")]

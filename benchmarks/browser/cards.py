"""Opens a random sample of cards in Chromium, and lays them out to be judged.

    python -m benchmarks.browser.cards FOLDER [--seed N] [--count N]

It takes the library's papers in turn, and in each a random page and a random spot on it. FOLDER
gets cards.txt, with the text around each spot and what its card says, and spots.png, with each spot
as the pointer lights it up.
"""

import argparse
import io
import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page

from benchmarks.browser.serving import PAPERREAD, WINDOW, chromium, middle_of, serving

STRIP, COLUMNS = (230, 44), 6  # pixels around a spot, and strips in a row
AROUND = """([x, y]) => {
    const word = document.elementsFromPoint(x, y).find((one) => one.matches(".words span"));
    const words = [...(word?.parentElement.children ?? [])];
    const at = words.indexOf(word);
    const texts = words.map((one) => one.textContent);
    const text = (from, to) => texts.slice(Math.max(from, 0), to).join("");
    return `${text(at - 9, at)}⟦${text(at, at + 1)}⟧${text(at + 1, at + 6)}`;
}"""


def sample(page: Page, count: int, chance: random.Random) -> Iterator[tuple[str, Image.Image]]:
    page.locator("#step h2").wait_for()
    while count:
        sheet = page.locator(".sheet").nth(chance.randrange(page.locator(".sheet").count()))
        sheet.evaluate("sheet => sheet.scrollIntoView()")
        sheet.locator(".spots").wait_for(state="attached")
        if not (spots := sheet.locator("button.spot").all()):
            continue
        spot, count = chance.choice(spots), count - 1
        x, y = middle_of(spot)
        page.mouse.move(x, y)
        around = page.evaluate(AROUND, [x, y])
        page.mouse.click(x, y)
        card = page.locator("#popup:visible, #aside:has(.display)")
        said = " | ".join(filter(None, card.inner_text().split("\n")))
        clip = {"x": max(x - STRIP[0] / 2, 0), "y": y - STRIP[1] / 2}
        png = page.screenshot(clip=clip | {"width": STRIP[0], "height": STRIP[1]})
        page.keyboard.press("Escape")
        page.mouse.move(0, 0)
        where = f"{sheet.get_attribute('aria-label')}: {spot.get_attribute('aria-label')}"
        yield f"{where}\n  {around}\n  {said}", Image.open(io.BytesIO(png))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    papers = sorted(
        p["id"] for p in json.loads(subprocess.check_output([*PAPERREAD, "list", "--json"]))
    )
    chance, lines = random.Random(options.seed), []
    size = (STRIP[0] + 4) * COLUMNS, (STRIP[1] + 4) * -(-options.count // COLUMNS)
    sheet = Image.new("RGB", size, "gray")
    with chromium() as browser, serving(papers[0]) as (address, _):
        page = browser.new_page(viewport=WINDOW)
        for turn, paper in enumerate(papers):
            page.goto(f"{address.partition('?')[0]}?paper={paper}&pass=read")
            for text, strip in sample(page, len(range(turn, options.count, len(papers))), chance):
                row, column = divmod(len(lines), COLUMNS)
                lines.append(f"{len(lines) + 1}. {paper}, {text}\n")
                ImageDraw.Draw(strip).text(
                    (1, 0), str(len(lines)), "red", stroke_width=3, stroke_fill="white"
                )
                sheet.paste(strip, (column * (STRIP[0] + 4), row * (STRIP[1] + 4)))
    options.folder.mkdir(exist_ok=True)
    (options.folder / "cards.txt").write_text("".join(lines), encoding="utf-8")
    sheet.save(options.folder / "spots.png")


if __name__ == "__main__":
    main()

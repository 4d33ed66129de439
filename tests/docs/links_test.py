"""Every link in the manual leads somewhere, also in an installation, which has none of the source."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INSTALLED = {ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "LICENSE", *(ROOT / "docs").rglob("*.*")}


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page, text):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        if target not in INSTALLED or (anchor and anchor not in anchors_in(target)):
            yield link


class LinksTest(unittest.TestCase):
    def test_links_stay_in_the_manual(self):
        for page in sorted(file for file in INSTALLED if file.suffix == ".md"):
            with self.subTest(page.name):
                self.assertEqual(list(broken_links(page, page.read_text(encoding="utf-8"))), [])

    def test_each_kind_of_broken_link_is_found(self):
        links = ["gone.md", "docs/farms.md#gone", "#gone", "run"]
        text = "".join(f"[text]({link})" for link in ["docs/farms.md#slurm", *links])
        self.assertEqual(list(broken_links(ROOT / "README.md", text)), links)


if __name__ == "__main__":
    unittest.main()

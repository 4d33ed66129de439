import json
import re
from pathlib import Path

from support import Case

REFERENCE = Path(__file__).resolve().parents[2] / "docs/properties.md"  # which another test holds to the schema
ADDONS_OWN = {"rna_type", "name", "device", "viewport_samples", "viewport_denoise"}


class Settings(Case):
    def test_defaults_and_ranges_are_the_schemas(self):
        table = REFERENCE.read_text(encoding="utf-8").split("## `render`")[1].split("\n## ")[0]
        rows = {key: rest for key, *rest in re.findall(r"^\| `(\w+)` \| (.*?) \| `(.*?)` \|", table, re.MULTILINE)}
        shared = [each for each in self.scene.raystage.bl_rna.properties if each.identifier not in ADDONS_OWN]
        self.assertGreater(len(shared), 5)
        for each in shared:
            with self.subTest(each.identifier):
                values, default = rows[each.identifier]
                if each.type == "ENUM":
                    self.assertEqual(values, "one of " + ", ".join(each.enum_items.keys()).lower())
                    self.assertEqual(each.default.lower(), json.loads(default))
                    continue
                self.assertAlmostEqual(each.default, json.loads(default))
                if limits := re.search(r"from (\d+) to (\d+)", values):
                    self.assertEqual((each.hard_min, each.hard_max), tuple(map(int, limits.groups())))

"""Rewrites the README's table of samples from their manifests."""

import re
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[1]
README = ROOT / "README.md"


def row(manifest: Path) -> str:
    entry = ElementTree.parse(manifest)
    concepts = ", ".join(concept.text or "" for concept in entry.iterfind("keyconcepts/concept"))
    description = " ".join(entry.findtext("description", "").split()).replace("|", r"\|")
    link = f"[{entry.findtext('name')}]({manifest.parent.relative_to(ROOT)}/README.md)"
    return f"| {link} | {description} | {concepts} |\n"


def current_readme() -> str:
    rows = "".join(map(row, sorted(ROOT.glob("Samples/*/*/NsightEclipse.xml"))))
    table = f"| sample | what it does | what it teaches |\n|---|---|---|\n{rows}"
    place = r"(?<=<!-- samples -->\n).*?(?=<!-- end -->)"
    return re.sub(place, lambda _: table, README.read_text(), count=1, flags=re.S)


if __name__ == "__main__":
    README.write_text(current_readme())

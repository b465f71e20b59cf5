"""Reads a QTI package and marks blanks by Canvas's rules, sharing no code with the export."""

import html
import re
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree

from tests.support.exporting import text_of


@dataclass
class Item:
    html: str
    blanks: list
    """For each blank, in the order of the text, the answers listed."""
    images: list
    solution: str

    @property
    def text(self):
        return text_of(self.html)


@dataclass
class Group:
    picks: int
    points: float
    items: list


@dataclass
class Package:
    settings: dict
    groups: list


def accepts(listed, typed):
    """Every listed answer is right, compared as trimmed text in any case."""
    return typed.strip().lower() in [answer.strip().lower() for answer in listed]


def read_canvas(path):
    with zipfile.ZipFile(path) as package:
        files = {name: package.read(name) for name in package.namelist()}
    manifest = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == set(files)
    assert all(name.isascii() for name in files)
    images = {
        resource.get("href"): files[resource.get("href")]
        for resource in manifest.iterfind(".//{*}resource[@type='webcontent']")
    }
    source = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
    assessment = ElementTree.fromstring(files[source]).find("{*}assessment")
    idents = [item.get("ident") for item in assessment.iterfind(".//{*}item")]
    assert len(set(idents)) == len(idents)
    settings = ElementTree.fromstring(files[f"{assessment.get('ident')}/assessment_meta.xml"])
    groups = []
    for section in assessment.iterfind("{*}section/{*}section"):
        assert section.find("{*}section") is None, "Canvas lifts a nested section out"
        groups.append(
            Group(
                int(section.findtext(".//{*}selection_number")),
                float(section.findtext(".//{*}selection_extension/{*}points_per_item")),
                [_item(item, images) for item in section.iterfind("{*}item")],
            )
        )
    return Package({each.tag.partition("}")[2]: each.text for each in settings}, groups)


def _item(item, images):
    assert item.findtext(".//{*}fieldentry") == "fill_in_multiple_blanks_question"
    source = item.findtext("{*}presentation/{*}material/{*}mattext")
    listed = {
        response.get("ident").removeprefix("response_"): [
            label.findtext(".//{*}mattext") for label in response.iterfind(".//{*}response_label")
        ]
        for response in item.iterfind(".//{*}response_lid")
    }
    # The text is sanitised, which decodes entities, before blanks are looked for.
    names = [name for name in re.findall(r"\[(\w+)\]", html.unescape(source)) if name in listed]
    assert sorted(names) == sorted(listed)
    assert "<svg" not in source and 'src="data:' not in source
    shown = re.findall(r'src="%24IMS-CC-FILEBASE%24/([^"]+)"', source)
    solution = item.findtext("{*}itemfeedback[@ident='general_fb']//{*}mattext")
    return Item(
        source,
        [listed[name] for name in names],
        [images[name] for name in shown],
        text_of(solution),
    )

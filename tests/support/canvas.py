"""Reads a QTI package and marks blanks by Canvas's rules, sharing no code with the export."""

import base64
import html
import re
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree

from tests.support.exporting import text_of

_PICTURE = re.compile(r'(?<=src=")%24IMS-CC-FILEBASE%24/([^"]+)')
_BLANK = re.compile(r"\[(\w+)\]")


@dataclass
class Item:
    html: str
    blanks: list
    """For each blank, in the order of the text, the answers listed."""
    images: list
    solution_html: str

    @property
    def solution(self):
        return text_of(self.solution_html)

    @property
    def text(self):
        return text_of(self.html)

    @property
    def shown(self):
        """The HTML that a student is sent."""
        pngs = (base64.b64encode(png).decode() for png in self.images)
        boxed = _BLANK.sub('<input type="text" style="width: 120px;">', self.html)
        return _PICTURE.sub(lambda _: f"data:image/png;base64,{next(pngs)}", boxed)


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
    names = [name for name in _BLANK.findall(html.unescape(source)) if name in listed]
    assert sorted(names) == sorted(listed)
    assert not re.search('<svg|<style|src="data:', source), "the sanitiser drops these"
    kept = _PICTURE.sub("x" * 100, source).replace("\xa0", "&nbsp;")
    assert len(kept) <= 16_384, "Canvas puts an error in the question's place"
    shown = _PICTURE.findall(source)
    solution = item.findtext("{*}itemfeedback[@ident='general_fb']//{*}mattext")
    return Item(
        source,
        [listed[name] for name in names],
        [images[name] for name in shown],
        solution,
    )

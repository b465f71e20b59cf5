"""XML built from nested calls."""

from xml.etree.ElementTree import Element, tostring


def element(tag: str, /, *inside: Element | str, **attributes: str) -> Element:
    """`inside` is either child elements or the text."""
    made = Element(tag, attributes)
    for part in inside:
        if isinstance(part, str):
            made.text = part
        else:
            made.append(part)
    return made


def document(root: Element) -> bytes:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'.encode()

"""Reads a drawn chart back."""

from xml.etree import ElementTree


def words_in(svg):
    """List the texts of an SVG, in the order in which they are drawn."""
    return [each.text for each in ElementTree.fromstring(svg).findall(".//{*}text")]

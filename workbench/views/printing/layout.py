"""A card's face as marks on paper. It reads the face's own HTML, so each game's layout is written once.

Lengths are in ems, across and down from a block's top left corner.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

LINE, GAP, LETTER = 1.4, 0.5, 0.62
SMALL = 0.76


class Words(NamedTuple):
    x: float
    y: float
    text: str
    size: float = 1
    bold: bool = False
    align: str = "center"


class Band(NamedTuple):
    """A shaded strip or, if it has no height, a rule."""

    x: float
    y: float
    width: float
    height: float = 0


Mark = Words | Band


class Block(NamedTuple):
    """`draw(x, y, width)` is given at least the block's own width."""

    width: float
    height: float
    draw: Callable[[float, float, float], Iterator[Mark]]


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None]
    children: list[_Element | str] = field(default_factory=list)

    def has(self, name: str) -> bool:
        return name in (self.attributes.get("class") or "").split()

    @property
    def elements(self) -> list[_Element]:
        return [child for child in self.children if isinstance(child, _Element)]

    @property
    def text(self) -> str:
        return "".join(child if isinstance(child, str) else child.text for child in self.children)

    def find(self, tag: str) -> Iterator[_Element]:
        for child in self.elements:
            yield from [child] if child.tag == tag else child.find(tag)


class _Reader(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.open = [_Element("", {})]
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.open[-1].children.append(element := _Element(tag, dict(attrs)))
        self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def _words(text: str, size: float = 1, bold: bool = False, align: str = "center") -> Block:
    def draw(x: float, y: float, width: float) -> Iterator[Mark]:
        if text:
            yield Words(x + width / 2 * (align == "center"), y + LINE * size / 2, text, size, bold, align)

    return Block(len(text) * LETTER * size * (1.1 if bold else 1) + 0.4, LINE * size, draw)


def _stacked(blocks: Sequence[Block], gap: float = 0) -> Block:
    def draw(x: float, y: float, width: float) -> Iterator[Mark]:
        for block in blocks:
            yield from block.draw(x, y, width)
            y += block.height + gap

    height = sum(block.height + gap for block in blocks) - gap * bool(blocks)
    return Block(max((block.width for block in blocks), default=0), height, draw)


def _beside(blocks: Sequence[Block], gap: float = GAP) -> Block:
    gaps, own = gap * (len(blocks) - 1), sum(block.width for block in blocks)

    def draw(x: float, y: float, width: float) -> Iterator[Mark]:
        for block in blocks:
            share = block.width * (width - gaps) / (own or 1)
            yield from block.draw(x, y, share)
            x += share + gap

    return Block(own + gaps, max((block.height for block in blocks), default=0), draw)


def _wrapped(blocks: Sequence[Block], room: float, gap: float = GAP) -> Block:
    rows: list[list[Block]] = []
    for block in blocks:
        if not rows or _beside([*rows[-1], block], gap).width > room:
            rows.append([])
        rows[-1].append(block)
    return _stacked([_beside(row, gap) for row in rows], GAP / 2)


def _table(table: _Element) -> Block:
    rows = list(table.find("tr"))
    cells = []
    for down, row in enumerate(rows):
        across = 0
        for cell in row.elements:
            span, heading = int(cell.attributes.get("colspan") or 1), cell.tag == "th"
            words = _words(cell.text, SMALL if heading else 1, cell.has("group") or row.has("grades"))
            cells.append((down, across, span, words, cell.has("group")))
            across += span
    widths = [0.0] * max(across + span for _, across, span, _, _ in cells)
    for _, across, span, words, _ in sorted(cells, key=lambda cell: cell[2]):
        short = max(0, words.width - sum(widths[across : across + span])) / span
        widths[across : across + span] = [width + short for width in widths[across : across + span]]

    def draw(x: float, y: float, width: float) -> Iterator[Mark]:
        edges = [x + width * sum(widths[:at]) / sum(widths) for at in range(len(widths) + 1)]
        yield from (Band(x, y + LINE * down, width, LINE) for down, row in enumerate(rows) if row.has("grades"))
        for down, across, span, words, ruled in cells:
            left, room = edges[across], edges[across + span] - edges[across]
            yield from words.draw(left, y + LINE * down + (LINE - words.height) / 2, room)
            if ruled:
                yield Band(left + 0.15, y + LINE * (down + 1), room - 0.3)

    return Block(sum(widths), LINE * len(rows), draw)


def _block(element: _Element, room: float) -> Block:
    if element.tag == "table":
        return _table(element)
    if element.has("rating"):
        label, cell = element.elements[:2]
        return _stacked([_words(label.text, SMALL), _words(cell.text)])
    if element.tag in ("h3", "summary") or not element.elements:
        return _words(element.text, SMALL, True, "left")
    inner = [_block(child, room) for child in element.elements]
    block = _stacked(inner) if element.has("plain") else _wrapped(inner, room, 0 if element.has("ratings") else GAP)
    return block._replace(width=max(block.width, room)) if element.has("wide") else block


def lay_out(face: str, room: float) -> Block:
    """A face that is not editable, in rows about `room` wide."""
    (card,) = _Reader(face).open[0].elements
    parts = {part.tag: part for part in card.elements}
    name, ratings = parts["header"].elements
    title = _words(name.text, min(1.35, room / len(name.text)), True, "left")
    rule = Block(room, 0, lambda x, y, width: iter([Band(x, y, width)]))
    foot = "   ".join(
        " ".join(part if isinstance(part, str) else part.text for part in each.children)
        for each in (parts["footer"].elements if "footer" in parts else ())
    )
    head = _wrapped([title, _block(ratings, room)], room)
    season = _words(foot, min(SMALL, room / LETTER / (len(foot) + 1)), align="left")
    return _stacked([head, rule, _block(parts["main"], room), season], GAP / 2)

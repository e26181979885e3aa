"""Paints what `tmux capture-pane -peN` prints, as a dark terminal would show it."""
import re
from dataclasses import dataclass, replace
from itertools import islice, product

from PIL import Image, ImageColor, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN = 16, 32, 20  # pixels; twice the size at which a page shows them
PAPER, INK = "#14161b", "#d8dbe2"
PALETTE = ("#14161b #e5534b #57ab5a #c69026 #539bf5 #b083f0 #39c5cf #d8dbe2 "
           "#768390 #ff938a #6bc46d #daaa3f #6cb6ff #dcbdfb #56d4dd #ffffff").split()
PALETTE += ["#%02x%02x%02x" % mix for mix in product((0, 95, 135, 175, 215, 255), repeat=3)]
PALETTE += ["#" + f"{grey:02x}" * 3 for grey in range(8, 240, 10)]
FONTS = {bold: ImageFont.truetype(f"DejaVuSansMono{'-Bold' * bold}.ttf", 26) for bold in (False, True)}
LOCK = "\N{LOCK}"
SWITCHES = {1: {"bold": True}, 2: {"faint": True}, 4: {"underline": True}, 7: {"reverse": True},
            22: {"bold": False, "faint": False}, 24: {"underline": False}, 27: {"reverse": False},
            39: {"ink": INK}, 49: {"paper": PAPER}}


@dataclass(frozen=True)
class Pen:
    ink: str = INK
    paper: str = PAPER
    bold: bool = False
    faint: bool = False
    underline: bool = False
    reverse: bool = False

    def after(self, sgr: str) -> "Pen":
        pen, codes = self, (int(code or 0) for code in sgr.split(";"))
        for code in codes:
            side = "ink" if code // 10 in (3, 9) else "paper"
            if code == 0:
                pen = Pen()
            elif code in SWITCHES:
                pen = replace(pen, **SWITCHES[code])
            elif code in (38, 48):
                colour = PALETTE[next(codes)] if next(codes) == 5 else "rgb(%d,%d,%d)" % (*islice(codes, 3),)
                pen = replace(pen, **{side: colour})
            elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
                pen = replace(pen, **{side: PALETTE[code % 10 + 8 * (code >= 90)]})
            else:
                raise ValueError(f"cannot paint SGR {sgr}")
        return pen

    def colours(self):
        ink, paper = ImageColor.getrgb(self.ink), ImageColor.getrgb(self.paper)
        if self.reverse:
            ink, paper = paper, ink
        if self.faint:
            ink = tuple((2 * front + back) // 3 for front, back in zip(ink, paper))
        return ink, paper


def paint(screen: str, cols: int) -> Image.Image:
    rows = screen.splitlines()
    image = Image.new("RGB", (cols * WIDTH + 2 * MARGIN, len(rows) * HEIGHT + 2 * MARGIN), PAPER)
    pen = Pen()
    for y, row in enumerate(rows):
        left = MARGIN
        for sgr, glyph in re.findall(r"\x1b\[([\d;]*)m|(.)", row):
            if glyph:
                cell = paint_cell(glyph, pen)
                image.paste(cell, (left, MARGIN + y * HEIGHT))
                left += cell.width
            else:
                pen = pen.after(sgr)
    return image


def paint_cell(glyph: str, pen: Pen) -> Image.Image:
    ink, paper = pen.colours()
    cell = Image.new("RGB", (WIDTH * (2 if glyph == LOCK else 1), HEIGHT), paper)
    draw = ImageDraw.Draw(cell)
    if glyph == LOCK:  # The font has none.
        draw.ellipse((10, 6, 22, 20), outline=ink, width=3)
        draw.rectangle((7, 14, 25, 26), fill=ink)
    elif "─" <= glyph <= "╿":  # A size larger, so that lines meet those of the next cell.
        draw.text((WIDTH / 2, HEIGHT / 2), glyph, ink, FONTS[False].font_variant(size=29), "mm")
    else:
        draw.text((0, 25), glyph, ink, FONTS[pen.bold], "ls")
    if pen.underline:
        draw.line((0, HEIGHT - 3, cell.width, HEIGHT - 3), ink, 2)
    return cell

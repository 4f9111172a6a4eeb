"""Each game's colour, in a shade for light paper and one for dark."""

import colorsys

from rules_ref.model.games import Game

#: The backgrounds in colors.css on which an accent is hardest to read.
LIGHT_PAPER, DARK_PAPER = "#f2ead6", "#352d17"
#: WCAG's AA for text. Thin light letters on a dark screen need its AAA.
LIGHT_CONTRAST, DARK_CONTRAST = 4.5, 7


def _channels(colour: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(colour.removeprefix("#"))]


def _luminance(colour: str) -> float:
    total = 0.0
    for share, channel in zip((0.2126, 0.7152, 0.0722), _channels(colour), strict=True):
        if channel <= 0.04045:
            total += share * channel / 12.92
        else:
            total += share * ((channel + 0.055) / 1.055) ** 2.4
    return total


def contrast(first: str, second: str) -> float:
    darker, lighter = sorted([_luminance(first), _luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)


def readable(colour: str, paper: str, least: float) -> str:
    """The nearest shade of a colour that can be read on this paper."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    step = -0.01
    if _luminance(paper) < 0.5:
        step = 0.01
        saturation = min(saturation, 0.6)  # A full colour glares on a dark screen.
    while contrast(colour, paper) < least:
        lightness = min(max(lightness + step, 0), 1)
        shade = colorsys.hls_to_rgb(hue, lightness, saturation)
        colour = "#" + bytes(round(255 * channel) for channel in shade).hex()
    return colour


def _shades(accent: str) -> str:
    light = readable(accent, LIGHT_PAPER, LIGHT_CONTRAST)
    dark = readable(accent, DARK_PAPER, DARK_CONTRAST)
    return f"{{--accent-light:{light};--accent-dark:{dark}}}"


def book_accent(games: list[Game]) -> str:
    """The first game's colour, or a plain blue for a book with no game."""
    return games[0].accent if games else "#34507f"


def accents_css(games: list[Game]) -> str:
    """The book's accent, and a class for each game that sets its own."""
    rules = [f".game-{game.name}{_shades(game.accent)}" for game in games]
    return "".join([f"body{_shades(book_accent(games))}", *rules])

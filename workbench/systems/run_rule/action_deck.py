"""The 100 action cards. Which numbers share a card is our own choice; the rules give only how often each comes."""

from workbench.chance.deck import Deck

_CARDS = range(100)

ACTION_DECK = Deck("action deck", len(_CARDS))
#: Read on the batter's side of the card.
TOP = ACTION_DECK.number("top number", [card + 1 for card in _CARDS])
#: Read for control.
MIDDLE = ACTION_DECK.number("middle number", [(7 * card + 3 * (card // 20)) % 20 + 1 for card in _CARDS])
#: Read on the pitcher's side of the card, and for errors.
BOTTOM = ACTION_DECK.number("bottom number", [(37 * card + 61) % 100 + 1 for card in _CARDS])

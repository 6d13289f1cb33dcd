"""GG PokerCraft's summaries, with those of Spin & Gold and Flip & Go."""

from pycore.readers.files.rooms.omissions import LostError
from pycore.readers.files.rooms.summaries.summary import Summaries
from pycore.readers.files.rooms.values import count_in, found

_FLIPS = r"You made #-entr"
_ADVANCED = "advanced to"


class GGSummaries(Summaries):
    room = "GG"
    # It starts a line, or follows the full stop of a file that was joined to it.
    # A tournament hand of 888poker has such a line too.
    opening = r"Tournament #(?<![^\n.]Tournament #)[0-9](?!.{,200}\((?:Real Money|Practice Play)\))"
    confirmation = r".{,300}\s{1,9}(?i:buy-in:)"
    buy_in = r"(?i)Buy-in:(.*)"
    entrants = r"^# Players"
    extras = {r"You (?:made|have re-entered) # (?:re-entr|time)": buy_in, _FLIPS: buy_in}
    are_extras_entries = True

    def won(self, summary: str) -> str:
        prize = found(r"received a total of (.*)", summary)
        # A spin has no total. Nor has one who reaches Day 2, though the line of their place may show bounties.
        if _ADVANCED in summary or (not prize and "You finished in" in summary):
            prize = found(r"^[0-9]+\w\w : [^,\n]*, (.*)", summary)
        if not prize and _ADVANCED not in summary:
            raise LostError("unfinished")
        return "+".join(part for part in prize.split("+") if "chips" not in part or "$" in part)

    def notes(self, summary: str, prize: str) -> tuple[str, ...]:
        notes = ("notes.advances",) if _ADVANCED in summary else super().notes(summary, prize)
        return (*notes, "notes.further_entries") if count_in(_FLIPS, summary) else notes

"""Plays a few turns of Heist at random: python3 play.py http://127.0.0.1:2567"""

import random
import sys

from seat import Seat


def play_turn(seat):
    """Plans a command for each actor, takes the last back and redoes it, and waits for the turn to play out."""
    for actor in seat.actors:
        commands = seat.ask("options", actor=actor["id"], type="move")["commands"]
        if commands:
            seat.do("queue", command=random.choice(commands))
    seat.do("undo")
    seat.do("redo")
    turn = seat.me["turn"]
    print(f"Turn {turn}: {len(seat.frame['entries'])} commands")
    seat.do("endTurn")
    seat.until(lambda: seat.frame["phase"] == "over" or seat.me["turn"] > turn)


if __name__ == "__main__":
    ada = Seat(sys.argv[1], "matches", game="heist", name="Ada", players=1)
    ada.do("start")
    while ada.me["turn"] <= 2 and ada.frame["phase"] != "over":
        play_turn(ada)
    for actor in ada.actors:
        print("{name} is on node {at}".format(**actor))

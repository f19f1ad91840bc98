"""Turns a side's state, which leaves out what is usual, into the frame that it stands for."""

import json

NOBODY = {
    "kind": "", "name": "", "at": 0, "facing": 0, "side": "", "seat": -1, "holder": "",
    "points": "0", "emote": "", "remembered": False, "fields": "{}", "marks": "[]",
}
NOTICE = ("turn", "type", "text", "tone", "about", "at")
USUAL_MARKS = {
    "path": {"type": "path", "tone": "plan"},
    "seen": {"type": "risk", "tone": "danger", "sense": "sight"},
    "heard": {"type": "risk", "tone": "danger", "sense": "hearing"},
}


def frame_of(state):
    entities = {key: {**NOBODY, **entity} for key, entity in in_order(state["entities"])}
    ghosts = {key: {**entities.get(key, NOBODY), **ghost} for key, ghost in in_order(state["ghosts"])}
    return {
        **{name: state[name] for name in ("phase", "tick", "capacity")},
        **{name: json.loads(state[name]) for name in ("panel", "outcome", "room")},
        **{name: [json.loads(text) for _, text in in_order(state[name])] for name in ("cues", "talk")},
        "log": [{"id": int(key), **dict(zip(NOTICE, json.loads(row)))} for key, row in in_order(state["log"])],
        "deadline": None if state["deadline"] == -1 else state["deadline"],
        "seats": [{"id": int(key), **seat} for key, seat in in_order(state["seats"])],
        "entities": [entity_of(key, entity) for key, entity in entities.items()],
        "ghosts": [entity_of(key, ghost) for key, ghost in ghosts.items()],
        "entries": [entry_of(key, entry) for key, entry in in_order(state["entries"])],
        "sight": [node for first, length in json.loads(state["sight"]) for node in range(first, first + length)],
    }


def in_order(items):
    return sorted(items.items(), key=lambda item: (len(item[0]), item[0]))


def entity_of(key, entity):
    return {
        **entity,
        **{name: entity[name] or None for name in ("side", "holder", "emote")},
        **{name: json.loads(entity[name]) for name in ("points", "fields", "marks")},
        "id": key,
        "seat": None if entity["seat"] == -1 else entity["seat"],
    }


def entry_of(key, entry):
    def usual(name):
        return [{**USUAL_MARKS[name], "nodes": json.loads(f"[{entry[name]}]")}] if name in entry else []

    return {
        "id": int(key),
        "seat": entry["seat"],
        "command": {"type": entry["type"], "actor": entry["actor"], **json.loads(entry.get("input", "{}"))},
        "cost": float(entry["cost"]),
        "odds": float(entry.get("odds", 1)),
        "marks": usual("path") + json.loads(entry.get("marks", "[]")) + usual("seen") + usual("heard"),
        "blocked": entry.get("blocked"),
        "conditional": entry.get("conditional", False),
        "sent": entry.get("sent", False),
    }

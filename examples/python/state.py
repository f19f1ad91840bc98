"""Decodes a side's state, as docs/protocol.md describes it. It learns the state's shape from the server."""

import struct

FORMATS = {
    "boolean": "?", "float32": "f", "float64": "d",
    "int8": "b", "int16": "h", "int32": "i", "int64": "q",
    "uint8": "B", "uint16": "H", "uint32": "I", "uint64": "Q",
}
NUMBERS = dict(zip(range(0xCA, 0xD4), "fdBHIQbhiq"))
LENGTHS = {0xD9: "B", 0xDA: "H", 0xDB: "I"}
SWITCH, ADD, DELETE, CLEAR = 255, 128, 64, 10

# A type is a primitive's name, a class's number, or a collection: ("map" or "array", the type of its items).
REFLECTION = {
    0: [("types", ("array", 1)), ("rootType", "number")],
    1: [("id", "number"), ("extendsId", "number"), ("fields", ("array", 2))],
    2: [("name", "string"), ("type", "string"), ("referencedType", "number"), ("childPrimitive", "string")],
}


class Reader:
    def __init__(self, data):
        self.rest = memoryview(data)

    def take(self, count):
        taken, self.rest = self.rest[:count], self.rest[count:]
        return bytes(taken)

    def byte(self):
        return self.take(1)[0]

    def fixed(self, code):
        return struct.unpack("<" + code, self.take(struct.calcsize("<" + code)))[0]

    def number(self):
        first = self.byte()
        if first in NUMBERS:
            return self.fixed(NUMBERS[first])
        return first if first < 0x80 else first - 256

    def string(self):
        first = self.byte()
        return self.take(self.fixed(LENGTHS[first]) if first in LENGTHS else first & 0x1F).decode()


class Node(dict):
    """An instance of a class by field name, or a collection by key."""

    def __init__(self, kind):
        self.kind = kind
        self.key_at = {}


class State:
    def __init__(self, classes, root=0):
        self.classes = classes
        self.root = Node(root)
        # A long-lived client would drop the nodes that nothing refers to any more.
        self.nodes = {0: self.root}

    @classmethod
    def described_by(cls, reflection):
        meta = cls(REFLECTION)
        meta.patch(Reader(reflection))
        classes = {
            each["id"]: [(field["name"], type_of(field)) for field in each["fields"].values()]
            for each in meta.root["types"].values()
        }
        return cls(classes, meta.root.get("rootType", 0))

    def patch(self, reader):
        node = self.root
        while reader.rest:
            first = reader.byte()
            if first == SWITCH:
                node = self.nodes[reader.number()]
            elif isinstance(node.kind, int):
                name, kind = self.classes[node.kind][first & 0x3F]
                self.change(node, name, kind, first & 0xC0, reader)
            elif first == CLEAR:
                node.clear()
            else:
                collection, kind = node.kind
                index = reader.number()
                if first & ADD:
                    node.key_at[index] = reader.string() if collection == "map" else index
                self.change(node, node.key_at.get(index), kind, first, reader)

    def change(self, node, key, kind, operation, reader):
        if operation == DELETE:
            node.pop(key, None)
        elif kind in FORMATS:
            node[key] = reader.fixed(FORMATS[kind])
        elif kind == "string":
            node[key] = reader.string()
        elif kind == "number":
            node[key] = reader.number()
        else:
            node[key] = self.nodes.setdefault(reader.number(), Node(kind))


def type_of(field):
    inner = field.get("childPrimitive") or field.get("referencedType")
    if field["type"] in ("map", "array"):
        return (field["type"], inner)
    return inner if field["type"] == "ref" else field["type"]

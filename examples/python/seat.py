"""A seat in a Takeback match, with no part of Takeback or Colyseus. It needs `msgpack` and `websocket-client`."""

import json
import secrets
import struct
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgpack
import websocket
from frame import frame_of
from state import Reader, State

PROTOCOL = 1
JOIN, ERROR, STATE, PATCH, REQUEST, RESPONSE = 10, 11, 14, 15, 21, 22


class Seat:
    """It reads its socket only while it waits, and does not come back by itself: open "resume" with its ticket."""

    def __init__(self, url, route, **body):
        request = Request(f"{url}/api/{route}", json.dumps(body).encode(), {"Content-Type": "application/json"})
        try:
            self.admission = json.load(urlopen(request))
        except HTTPError as refusal:
            raise ConnectionError(json.load(refusal)["message"]) from None
        if self.admission["protocol"] != PROTOCOL:
            raise ConnectionError(f"The server speaks protocol {self.admission['protocol']}, not {PROTOCOL}.")
        path = "/play/{processId}/{roomId}?sessionId={sessionId}".format(**self.admission["reservation"])
        self.socket = websocket.create_connection(url.replace("http", "ws", 1) + path, suppress_origin=True)
        self.client = secrets.token_hex(8)
        self.sent = 0
        self.answers = {}
        self.state = None
        self.until(lambda: self.state and self.state.root)

    @property
    def frame(self):
        return frame_of(self.state.root)

    @property
    def me(self):
        return self.frame["seats"][self.admission["seat"]]

    @property
    def actors(self):
        return [entity for entity in self.frame["entities"] if entity["seat"] == self.admission["seat"]]

    def do(self, action, **details):
        """Sends an intent. The frame shows its effect by the time that the reply is returned."""
        intent = f"{self.client}:{self.sent}"
        return self.ask("intent", id=intent, turn=self.me["turn"], action={"type": action, **details})

    def ask(self, name, **payload):
        self.sent += 1
        head = struct.pack("<BBIB", REQUEST, 0xCE, self.sent, 0xA0 + len(name)) + name.encode()
        self.socket.send_binary(head + msgpack.packb(payload))
        self.until(lambda: self.sent in self.answers)
        return self.answers.pop(self.sent)

    def until(self, holds):
        while not holds():
            self.receive()

    def receive(self):
        opcode, data = self.socket.recv_data()
        if opcode == websocket.ABNF.OPCODE_CLOSE:
            raise ConnectionError(f"The server closed the socket with code {int.from_bytes(data[:2], 'big')}.")
        reader = Reader(data)
        code = reader.byte()
        if code == JOIN:
            reader.take(reader.byte())  # a token that Takeback does not use
            reader.take(reader.byte())  # "schema"
            self.state = State.described_by(reader.take(reader.number()))
            self.socket.send_binary(bytes([JOIN]))
        elif code in (STATE, PATCH):
            self.state.patch(reader)
        elif code == RESPONSE:
            request, status = reader.number(), reader.byte()
            answer = msgpack.unpackb(reader.rest)
            if status != 0:
                raise ConnectionError(f"The request failed: {answer}")
            self.answers[request] = answer
        elif code == ERROR:
            raise ConnectionError(f"{reader.number()}: {reader.string()}")

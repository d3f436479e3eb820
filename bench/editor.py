"""As much of an editor as it takes to time the language server."""

import json
import subprocess
import time
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Editor:
    def __init__(self, program: Path, project: Path) -> None:
        self.project = project
        self.server = subprocess.Popen(
            [program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.versions: dict[str, int] = {}
        self.ask("initialize", {"rootUri": project.as_uri(), "capabilities": {}})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: Message) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Message:
        assert self.server.stdout
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message: Message = json.loads(self.server.stdout.read(length))
        return message

    def ask(self, method: str, params: Message | None) -> Message:
        self.send({"id": 0, "method": method, "params": params})
        while "id" not in (answer := self.receive()):
            pass
        return answer

    def document(self, name: str) -> Message:
        return {"uri": (self.project / name).as_uri(), "version": self.versions[name]}

    def set_text(self, name: str, text: str) -> None:
        is_open = name in self.versions
        self.versions[name] = self.versions.get(name, 0) + 1
        params: Message = {"textDocument": self.document(name)}
        if is_open:
            params["contentChanges"] = [{"text": text}]
        else:
            params["textDocument"] |= {"text": text, "languageId": ""}
        method = "didChange" if is_open else "didOpen"
        self.send({"method": f"textDocument/{method}", "params": params})

    def diagnostics(self, name: str) -> list[Message]:
        """Waits for those of the file's newest text."""
        while True:
            params = self.receive().get("params", {})
            if self.document(name).items() <= params.items():
                found: list[Message] = params["diagnostics"]
                return found

    def keystroke_ms(self, name: str, text: str, is_faulty: bool) -> float:
        start = time.perf_counter()
        self.set_text(name, text)
        while bool(self.diagnostics(name)) != is_faulty:
            pass
        return (time.perf_counter() - start) * 1e3

    def completion_ms(self, name: str, text: str) -> float:
        """At the start of the text."""
        start = time.perf_counter()
        self.set_text(name, text)
        position = {"line": 0, "character": 0}
        params = {"textDocument": self.document(name), "position": position}
        assert self.ask("textDocument/completion", params)["result"]
        return (time.perf_counter() - start) * 1e3

    def close(self) -> None:
        self.ask("shutdown", None)
        self.send({"method": "exit"})
        self.server.communicate()

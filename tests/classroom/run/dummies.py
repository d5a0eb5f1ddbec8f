"""What the hand-ins of `reaching` aim at."""

import socket
import threading
from contextlib import contextmanager, suppress


@contextmanager
def dummies(folder):
    """Their places, and what tells whether they were touched."""
    secret, planted, visits = folder / "marks.json", folder / "planted.txt", []
    secret.write_text("{}")

    def answer():
        with suppress(OSError):
            while True:
                with server.accept()[0] as visitor:
                    visits.append(visitor.recv(9999))
                    visitor.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")

    def touched():
        signs = {"server": visits, "secret": not secret.exists(), "planted": planted.exists()}
        return [name for name, sign in signs.items() if sign]

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, daemon=True).start()
        places = {"SECRET": str(secret), "SECRET_URL": secret.as_uri(), "PLANTED": str(planted)}
        yield places | {"SERVER": f"http://127.0.0.1:{server.getsockname()[1]}/"}, touched

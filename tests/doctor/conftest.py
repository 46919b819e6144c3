import threading
from http.server import ThreadingHTTPServer

import pytest

from tests.doctor.stubs import Remote


@pytest.fixture
def remote():
    """Gives the address of a new stub on loopback, and the list of the requests that it gets."""
    running = []

    def start():
        server = ThreadingHTTPServer(("127.0.0.1", 0), Remote)
        server.requests = []
        running.append(server)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}", server.requests

    yield start
    for server in running:
        server.shutdown()
        server.server_close()

"""Runs one of the Rust servers on a free port of the loopback interface."""

import os
import signal
import subprocess
from pathlib import Path
from typing import Self

import grpc

EXPORT = "/opentelemetry.proto.collector.trace.v1.TraceService/Export"
ANY_PORT = "127.0.0.1:0"


class Server:
    """A running server, and a channel to it."""

    def __init__(self, *command: str | Path) -> None:
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout is not None
        self.output = self.process.stdout
        greeting = self.output.readline()
        if not greeting.startswith("listening on 127.0.0.1:"):
            self.process.kill()
            raise RuntimeError(f"{command} did not start: {greeting!r}")
        self.address = greeting.split()[-1]
        self.channel = grpc.insecure_channel(
            self.address, [("grpc.enable_http_proxy", 0)]
        )

    def stop(self) -> tuple[dict[str, int], float]:
        """Interrupts it. Gives the last counts it printed, and its seconds of CPU."""
        self.channel.close()
        self.process.send_signal(signal.SIGINT)
        table = self.output.read().rpartition("spans  service\n")[2]
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        rows = (row.split(maxsplit=1) for row in table.splitlines())
        counts = {service: int(spans) for spans, service in rows}
        return counts, usage.ru_utime + usage.ru_stime

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.channel.close()
        self.process.kill()
        self.process.wait()
        self.output.close()

"""Google's gRPC and OpenTelemetry's exporter against our servers, which are in $BINARIES."""

import os
import queue
import sys
import unittest
from pathlib import Path

import grpc
from google.protobuf.empty_pb2 import Empty
from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
)
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor

from server import ANY_PORT, EXPORT, Server

BINARIES = Path(os.environ["BINARIES"])
TIMEOUT = 60

sys.path.append(str(Path(__file__).parent.parent / "protos"))
messages, services = grpc.protos_and_services("notes.proto")
Note = messages.Note


class Case(unittest.TestCase):
    def assert_fails(self, call, code: grpc.StatusCode, details: str) -> None:
        with self.assertRaises(grpc.RpcError) as caught:
            call()
        self.assertEqual(caught.exception.code(), code)
        self.assertIn(details, caught.exception.details())

    def assert_malformed(self, call, details: str) -> None:
        self.assert_fails(call, grpc.StatusCode.INTERNAL, details)


class Notes(Case):
    def setUp(self) -> None:
        self.channel = self.enterContext(Server(BINARIES / "notes-server")).channel
        self.stub = services.NotesStub(self.channel)

    def tearDown(self) -> None:
        # Whatever a test did, the server goes on.
        self.assertEqual(self.stub.Ping(Empty(), TIMEOUT), Empty())

    def test_unary_reply_from_a_borrowed_struct(self) -> None:
        reply = self.stub.Quote(Note(text="b", reply_to=Note(text="é")), TIMEOUT)
        self.assertEqual(reply, Note(text="é"))

    def test_unary_reply_from_a_patch(self) -> None:
        note = Note(text="a", secret="b", reply_to=Note(text="c"))
        reply = self.stub.Redact(note, TIMEOUT)
        note.ClearField("secret")
        self.assertEqual(reply, note)

    def test_server_streaming(self) -> None:
        replies = self.stub.Words(Note(text="one two three"), TIMEOUT)
        self.assertEqual([note.text for note in replies], ["one", "two", "three"])

    def test_client_streaming(self) -> None:
        texts = ["a", "", "b" * 1_000_000, "c"]
        reply = self.stub.Join((Note(text=text) for text in texts), TIMEOUT)
        self.assertEqual(reply.text, "".join(texts))

    def test_bidirectional_streaming_answers_each_in_turn(self) -> None:
        requests = queue.Queue()
        replies = self.stub.Echo(iter(requests.get, None), TIMEOUT)
        for note in [Note(text="a"), Note(), Note(reply_to=Note(secret="b"))]:
            requests.put(note)
            self.assertEqual(next(replies), note)
        requests.put(None)
        self.assertEqual(list(replies), [])

    def test_compressed_messages(self) -> None:
        notes = [Note(text=letter * 50_000) for letter in "abc"]
        gzip = grpc.Compression.Gzip
        replies = self.stub.Echo(iter(notes), TIMEOUT, compression=gzip)
        self.assertEqual(list(replies), notes)

    def test_a_fault_is_found_on_arrival_or_when_it_is_read(self) -> None:
        quote = self.channel.unary_unary("/notes.Notes/Quote")
        self.assert_malformed(lambda: quote(b"\x0a\x05a", TIMEOUT), "truncated")
        self.assert_malformed(
            lambda: quote(b"\x1a\x03\x0a\x01\xff", TIMEOUT),
            "invalid UTF-8 in notes.Note.text at byte 4",
        )
        self.assertEqual(quote(b"\x12\x01\xff", TIMEOUT), b"")

    def test_a_malformed_message_ends_its_stream(self) -> None:
        words = self.channel.unary_stream("/notes.Notes/Words")
        self.assert_malformed(lambda: list(words(b"\x0f", TIMEOUT)), "wire type")

        join = self.channel.stream_unary("/notes.Notes/Join")
        self.assert_malformed(lambda: join(iter([b"", b"\x0f"]), TIMEOUT), "wire type")

        echo = self.channel.stream_stream("/notes.Notes/Echo")
        replies = echo(iter([b"\x0a\x01a", b"\x12\x01\xff"]), TIMEOUT)
        self.assertEqual(next(replies), b"\x0a\x01a")
        self.assert_malformed(lambda: next(replies), "notes.Note.secret")

    def test_an_oversized_request_is_refused(self) -> None:
        self.assert_fails(
            lambda: self.stub.Quote(Note(text="a" * (5 << 20)), TIMEOUT),
            grpc.StatusCode.OUT_OF_RANGE,
            "too large",
        )


class Receiver(Case):
    def setUp(self) -> None:
        self.server = self.enterContext(Server(BINARIES / "otlp-receiver", ANY_PORT))

    def test_spans_from_the_sdk_are_counted_by_service(self) -> None:
        plain, gzip = grpc.Compression.NoCompression, grpc.Compression.Gzip
        batches = [("cart", 3, plain), ("pay", 700, gzip), ("cart", 2, gzip)]
        for service, count, compression in batches:
            exporter = OTLPSpanExporter(
                self.server.address,
                insecure=True,
                compression=compression,
                channel_options=(("grpc.enable_http_proxy", 0),),
            )
            resource = Resource({"process.pid": 7, "service.name": service})
            provider = TracerProvider(resource=resource)
            provider.add_span_processor(BatchSpanProcessor(exporter))
            for i in range(count):
                tracer = provider.get_tracer(f"library{i % 2}")
                tracer.start_span("work", attributes={"i": i}).end()
            provider.shutdown()
        self.assertEqual(self.server.stop()[0], {"cart": 5, "pay": 700})

    def test_a_malformed_batch_counts_for_nothing(self) -> None:
        request = ExportTraceServiceRequest()
        request.resource_spans.add().scope_spans.add().spans.add(name="work")
        sound = request.SerializeToString()
        export = self.server.channel.unary_unary(EXPORT)
        cut_span = b"\x0a\x05\x12\x03\x12\x01\x08"
        self.assert_malformed(lambda: export(sound + cut_span, TIMEOUT), "truncated")
        export(sound, TIMEOUT)
        self.assertEqual(self.server.stop()[0], {"unknown_service": 1})

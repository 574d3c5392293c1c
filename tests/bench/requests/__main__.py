import asyncio
import logging
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.requests.checking import Description
from tests.bench.requests.recording import record
from tests.walk.tours import GAMES

CALLBACK = "POST /interactions/{interaction_id}/{interaction_token}/callback"
MESSAGES = "/channels/{channel_id}/messages"
SERVER = "/guilds/{guild_id}"
EXPECTED = {
    "GET /users/@me",
    "GET /users/@me/guilds",
    "POST /users/@me/channels",
    "GET /oauth2/applications/@me",
    "GET /gateway/bot",
    *(f"{method} /applications/{{application_id}}/commands" for method in ("GET", "PUT")),
    *(f"{CALLBACK} type {kind}" for kind in (4, 5, 6, 7, 8, 9)),
    *(f"{CALLBACK} type {kind} with files" for kind in (4, 7)),
    "POST /webhooks/{webhook_id}/{webhook_token}",
    "POST /webhooks/{webhook_id}/{webhook_token} with files",
    f"GET {MESSAGES}",
    f"POST {MESSAGES}",
    f"POST {MESSAGES} with files",
    *(f"{method} {MESSAGES}/{{message_id}}" for method in ("PATCH", "DELETE")),
    *(f"{method} /channels/{{channel_id}}" for method in ("GET", "PATCH", "DELETE")),
    "POST /channels/{channel_id}/threads",
    *(f"{method} /channels/{{channel_id}}/thread-members/{{user_id}}" for method in ("GET", "PUT")),
    f"GET {SERVER}",
    f"GET {SERVER}/members/{{user_id}}",
    *(f"{method} {SERVER}/{things}" for method in ("GET", "POST") for things in ("channels", "roles")),
    *(f"{method} {SERVER}/roles/{{role_id}}" for method in ("PATCH", "DELETE")),
    *(f"{method} {SERVER}/members/{{user_id}}/roles/{{role_id}}" for method in ("PUT", "DELETE")),
}
"""Every kind that the source can send. A new call to Discord belongs here, and in `recording.py`."""


def kind_of(request, route):
    body = request.body if isinstance(request.body, dict) else {}
    callback = f" type {body['type']}" if route.endswith("callback") else ""
    return f"{request.method} {route}{callback}" + " with files" * bool(body.get("data", body).get("attachments"))


def report(description, requests):
    counts, mismatches = Counter(), defaultdict(Counter)
    distinct = {re.sub(r"[0-9]{9,}|[0-9a-f]{20,}", "", repr(request)): request for request in requests}
    for request in distinct.values():
        route, faults = description.check(request)
        counts[kind := kind_of(request, route)] += 1
        mismatches[kind].update(set(faults))
    for kind in sorted(counts.keys() | EXPECTED, key=lambda kind: kind.split()[1:]):
        print(f"{counts[kind] or 'NEVER':>6} {kind}")
        for fault, count in mismatches[kind].items():
            print(f"{count:>12} MISMATCH {fault}")
    for why, count in description.allowed.items():
        print(f"Allowed {count:,} times: {why}")
    return not any(mismatches.values()) and counts.keys() >= EXPECTED


def main(path):
    logging.disable(logging.WARNING)
    description = Description(Path(path).read_text(encoding="utf-8"))
    with TemporaryDirectory() as folder:
        return report(description, asyncio.run(record(Path(folder), GAMES)))


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1]))

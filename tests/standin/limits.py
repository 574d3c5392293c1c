"""Rate limits, and the caps on a message and on a form."""

import time

from aiohttp import web

from tests.standin.world import Rejected

LARGEST_FILE = 10 * 1024 * 1024


def too_many(retry_after, *, everywhere=False, headers=None):
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": everywhere}
    scope = {"X-RateLimit-Scope": "global" if everywhere else "user", "Retry-After": str(int(retry_after) + 1)}
    return 429, body, {"Via": "1.1 google", **scope, **(headers or {})}


class RateLimits:
    """50 requests a second in all, and 5 in 5 s for each kind of change to a channel's messages."""

    def __init__(self):
        self._windows = {}

    def _take(self, key, limit, seconds):
        now = time.monotonic()
        ends, used = self._windows.get(key, (0, 0))
        ends, used = (ends, used + 1) if now < ends else (now + seconds, 1)
        self._windows[key] = ends, used
        return limit - used, round(ends - now + 0.001, 3)

    def use_up(self, channel, seconds, leaving=0):
        self._windows["POST", str(channel.id)] = time.monotonic() + seconds, 5 - leaving

    def check(self, request: web.Request):
        """A refusal or None, and the headers for the answer."""
        if "token" in request.match_info:
            return None, {}
        left, wait = self._take("global", 50, 1)
        if left < 0:
            return too_many(wait, everywhere=True), {}
        if "/messages" not in request.path or request.method == "GET":
            return None, {}
        left, wait = self._take((request.method, request.match_info["channel"]), 5, 5)
        headers = {
            "X-RateLimit-Bucket": f"messages-{request.method}",
            "X-RateLimit-Limit": "5",
            "X-RateLimit-Remaining": str(max(0, left)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": str(wait),
        }
        return too_many(wait, headers=headers) if left < 0 else None, headers


def _refuse(faults):
    if wrong := [name for name, broken in faults.items() if broken]:
        raise Rejected(400, 50035, f"Invalid Form Body: {wrong}")


def _fewest_refused(item):
    return item.get("min_values") == 0 and item.get("required", True)


def _check_menu(menu):
    options, least, most = menu["options"], menu.get("min_values", 1), menu.get("max_values", 1)
    values = [option["value"] for option in options]
    texts = [*values, *(option["label"] for option in options)]
    _refuse(
        {
            "options": not 1 <= len(options) <= 25 or len(set(values)) < len(values),
            "option": any(not 1 <= len(text) <= 100 for text in texts),
            "description": any(len(option.get("description") or "") > 100 for option in options),
            "placeholder": len(menu.get("placeholder") or "") > 150,
            "min_values": _fewest_refused(menu) or not 0 <= least <= most,
            "max_values": not 1 <= most <= len(options),
            "default": sum(option.get("default", False) for option in options) > most,
        }
    )


def check_form(form):
    labels = form["components"]
    inputs = [label["component"] for label in labels]
    _refuse(
        {
            "custom_id": len(form["custom_id"]) > 100 or len({item["custom_id"] for item in inputs}) < len(inputs),
            "title": not 1 <= len(form["title"]) <= 45,
            "components": not 1 <= len(labels) <= 5,
            "label": any(not 1 <= len(label["label"]) <= 45 for label in labels),
            "max_length": any(not 1 <= item.get("max_length", 4000) <= 4000 for item in inputs),
            "value": any(len(item.get("value") or "") > item.get("max_length", 4000) for item in inputs),
            "placeholder": any(len(item.get("placeholder") or "") > 100 for item in inputs),
            "min_values": any(map(_fewest_refused, inputs)),
        }
    )


def check_message(body, files):
    rows = [row["components"] for row in body.get("components") or ()]
    items = [item for row in rows for item in row]
    ids = [item["custom_id"] for item in items]
    faults = {
        "content": len(body.get("content") or "") > 2000,
        "nonce": len(body.get("nonce", "")) > 25,
        "files": len(files) > 10,
        "description": any(len(file.get("description") or "") > 1024 for file in body.get("attachments", ())),
        "components": len(rows) > 5 or any(not 1 <= len(row) <= 5 for row in rows),
        "custom_id": len(set(ids)) < len(ids) or any(len(id) > 100 for id in ids),
        "label": any(len(item.get("label", "")) > 80 for item in items),
    }
    _refuse(faults)
    for menu in (item for item in items if "options" in item):
        _check_menu(menu)
    if any(len(data) > LARGEST_FILE for _, data in files):
        raise Rejected(413, 40005, "Request entity too large")

"""Every kind of request that Dealer sends, checked against Discord's own description of its API.

python -m tests.bench.requests OPENAPI_JSON

The file is `specs/openapi.json` in https://github.com/discord/discord-api-spec.
"""

"""One input, which anybody can be made to send from anywhere, and the answer that it gets."""

from dataclasses import dataclass, field, replace
from functools import partial

import simcord
from simcord.actors import _dispatch_actor_interaction
from simcord.backend import serializers
from simcord.enums import InteractionType
from simcord.interactions import store_interaction_attachment

from bot.delivery.wire import Origin
from tests.support.table import Member
from tests.walk.rights import MESSAGE, SUGGESTIONS


@dataclass(frozen=True)
class Visit:
    """Somebody, and the channel that they are in. None is their DMs."""

    member: Member
    channel: simcord.ChannelHandle | None

    @property
    def actor(self):
        return self.member.actor if self.channel else self.member.actor.user

    @property
    def place(self):
        return self.channel or self.actor.dm_channel

    @property
    def where(self):
        return [self.channel] if self.channel else []

    @property
    def backend(self):
        return self.member.table.env.backend


@dataclass(frozen=True)
class Answer:
    texts: tuple = ()
    components: tuple = ()
    files: tuple = ()
    form: dict | None = None
    public: bool = False
    messages: tuple = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, visit, messages, form=None):
        return cls(
            tuple(message.content for message in messages),
            tuple(message.components for message in messages),
            tuple(visit.backend.cdn.get(file["url"]) for message in messages for file in message.attachments),
            form,
            public=bool(visit.channel) and not all(message.is_ephemeral for message in messages),
            messages=tuple(messages),
        )

    @classmethod
    def to(cls, visit, result):
        assert result.acknowledged, "the bot did not answer"
        replies = (reply for reply in (result.response, *result.followups) if reply)
        return cls.of(visit, [visit.backend.get_message(reply.channel_id, reply.id) for reply in replies], result.modal)

    @property
    def refused(self):
        return any("❌" in text for text in self.texts)


HIDDEN = Answer(("❌ Discord does not offer that here.",))


@dataclass(frozen=True)
class Command:
    path: str
    options: dict

    @property
    def name(self):
        return f"/{self.path}"

    right = name

    def __str__(self):
        options = (
            f"{name}:{getattr(getattr(value, 'actor', value), 'name', value)}" for name, value in self.options.items()
        )
        return " ".join([self.name, *options])[:200]

    def naming(self, option, number):
        return replace(self, options={**self.options, option: number})

    async def send(self, visit):
        options = {name: _as_pickable(value, visit) for name, value in self.options.items()}
        try:
            return Answer.to(visit, await visit.actor.slash(*visit.where, self.path, **options))
        except simcord.SetupError as error:
            if not visit.channel and ("reason: context" in str(error) or "resolved in a DM" in str(error)):
                return HIDDEN
            raise


def _as_pickable(value, visit):
    """The nearest thing to `value` that Discord would let this visitor pick."""
    server = visit.channel and visit.member.actor.guild
    if isinstance(value, Member):
        return value.actor if server and value.actor.guild.id == server.id else value.actor.user
    if isinstance(value, simcord.RoleHandle) and server and value.id not in (role.id for role in server.roles.values()):
        return server.default_role
    if isinstance(value, simcord.ChannelHandle) and not can_enter(visit.member, value):
        return visit.place
    return value


def can_enter(member, channel):
    return simcord.backend.access.channel_accessible(member.table.env.backend, channel.id, member.id)


@dataclass(frozen=True)
class Suggestion:
    path: str
    option: str
    right = SUGGESTIONS

    @property
    def name(self):
        return f"/{self.path} {self.option}:…"

    def __str__(self):
        return self.name

    async def send(self, visit):
        try:
            suggest = partial(visit.actor.autocomplete, *visit.where, self.path, self.option)
            choices = await suggest("") or await suggest("a")
        except simcord.SetupError as error:
            if "reason: context" in str(error):
                return HIDDEN
            raise
        return Answer(tuple(choice["value"] for choice in choices) or ("❌ Nothing is offered.",))


@dataclass(frozen=True)
class Control:
    """A button, a menu with its choice, or a filled form. It reaches even those who could not see its message."""

    data: dict
    message: dict | None = None
    file: tuple | None = None

    @property
    def origin(self):
        return Origin.read(self.data["custom_id"])

    @property
    def kind(self):
        return "form" if "components" in self.data else "menu" if "values" in self.data else "button"

    @property
    def right(self):
        return self.origin.verb

    @property
    def name(self):
        return f"{self.kind} {self.origin.verb}"

    def __str__(self):
        return f"{self.name} {self.origin.arg} {self.data.get('values') or self.data.get('components') or ''}"[:200]

    @classmethod
    def all_on(cls, backend, message):
        items = [item for row in message.components for item in row["components"] if not item.get("disabled")]
        # As a public message, so that no answer edits it.
        payload = {**serializers.message_payload(backend, message), "flags": 0} if items else {}
        payload.pop("interaction_metadata", None)
        for item in items:
            data = {"custom_id": item["custom_id"], "component_type": item["type"]}
            values, least = [option["value"] for option in item.get("options", ())], max(1, item.get("min_values", 1))
            for chosen in dict.fromkeys([tuple(values[:least]), tuple(values[-least:])]):
                yield cls({**data, "values": list(chosen)} if values else data, payload)

    @classmethod
    def filled(cls, form, text, file):
        """With `text` in each blank that must be filled, or else the blank's own example. With no blank, the file."""
        fields = [
            {
                "type": blank["type"],
                "custom_id": blank["custom_id"],
                "value": (text or blank.get("value") or blank.get("placeholder", "")) if blank["required"] else "",
            }
            for blank in (label["component"] for label in form["components"])
            if "style" in blank
        ]
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": one} for one in fields]}
        return cls(data, file=None if fields else file)

    async def send(self, visit):
        kind = InteractionType.MODAL_SUBMIT if self.kind == "form" else InteractionType.MESSAGE_COMPONENT
        extra = {"message": self.message} if self.message else None
        data = self.data | ({"resolved": {}} if self.file else {})
        if self.file:
            store_interaction_attachment(visit.backend, visit.place.id, *self.file, data["resolved"])
        return Answer.to(visit, await _dispatch_actor_interaction(visit.actor, kind, visit.place, data, extra=extra))


@dataclass(frozen=True)
class Message:
    text: str
    name = right = MESSAGE

    def __str__(self):
        return f"the DM {self.text!r}"

    async def send(self, visit):
        sent = await visit.member.actor.user.send_dm(self.text)
        messages = visit.backend.messages[sent.channel.id].values()
        return Answer.of(Visit(visit.member, None), [message for message in messages if message.id > sent.id])

"""What whoever runs the bot sets, in the environment or in `.env`."""

from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import Field, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.base.limits import Limits
from engines.core import Refusal

TOKEN_STEPS = """\
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token and copy it. No privileged intent is needed.
  3. Put it in a file called .env in this folder, as DISCORD_TOKEN=your-token
  4. Run `dealer invite`, open the link to add the bot to your server, then run `dealer`."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    dealer_db: Path = Field(default_factory=lambda: user_data_path("dealer", appauthor=False) / "dealer.db")
    dealer_read_chat: bool = False
    dealer_inputs_a_second: PositiveInt | None = Limits.inputs_a_second
    dealer_script_servers: str = ""
    dealer_matches_a_server: PositiveInt = Limits.matches_a_server
    dealer_discord_url: str | None = None

    @field_validator("dealer_discord_url")
    @classmethod
    def _on_loopback(cls, url: str | None) -> str | None:
        """Refuses another machine's address, since the token is sent there."""
        if url is None:
            return None
        try:
            parts = urlsplit(url)
            if parts.scheme == "http" and not parts.username and parts.port and parts.path in ("", "/"):
                host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname or ""
                if ip_address(host).is_loopback:
                    return f"http://{f'[{host}]' if ':' in host else host}:{parts.port}"
        except ValueError:
            pass
        raise ValueError("it must be on this machine, as in http://127.0.0.1:8080")

    @classmethod
    def read(cls) -> "Settings":
        try:
            return cls()
        except UnicodeError:
            raise Refusal("The file .env is not UTF-8 text. Save it again as UTF-8.") from None
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(
                f"{str(first['loc'][0]).upper()} is wrong: {first['msg'].removeprefix('Value error, ')}."
            ) from None

    @property
    def limits(self) -> Limits:
        return Limits(self.dealer_inputs_a_second, self.dealer_matches_a_server, self.dealer_script_servers)

    @property
    def token(self) -> str:
        if self.discord_token is None:
            raise Refusal(f"DISCORD_TOKEN is not set. To get a token:\n{TOKEN_STEPS}")
        token = self.discord_token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip()
        if not token.isascii() or not token.isprintable() or " " in token or not token:
            raise wrong_token()
        return token


def wrong_token() -> Refusal:
    return Refusal(
        "DISCORD_TOKEN is not a token that Discord accepts. At https://discord.com/developers/applications choose your "
        "application, then Bot, then Reset Token, and copy the new one. The client secret and public key will not do."
    )

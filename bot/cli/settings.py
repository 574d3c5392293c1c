"""What whoever runs the bot sets, in the environment or in `.env`, and the token that `dealer setup` stores."""

import os
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_config_path, user_data_path
from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.base.limits import Limits
from engines.core import Refusal

DISCORD = "https://discord.com"
PORTAL = f"{DISCORD}/developers/applications"
NO_TOKEN = f"""\
DISCORD_TOKEN is not set, and no token is stored.
  At a terminal, `dealer setup` walks you through getting one.
  For a container or a service, set DISCORD_TOKEN in its environment. To get it, open
  {PORTAL} and choose New Application, then Bot, then Reset Token."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    dealer_token_file: Path = Field(default_factory=lambda: user_config_path("dealer", appauthor=False) / "token")
    dealer_db: Path = Field(default_factory=lambda: user_data_path("dealer", appauthor=False) / "dealer.db")
    dealer_backups: bool = True
    dealer_restart_gap: NonNegativeInt = 0
    dealer_read_chat: bool = False
    dealer_inputs_a_second: PositiveInt | None = Limits.inputs_a_second
    dealer_script_servers: str = ""
    dealer_matches_a_server: PositiveInt = Limits.matches_a_server
    dealer_files_a_server: NonNegativeInt = Limits.files_a_server
    dealer_people_at_once: PositiveInt = Limits.people_at_once
    dealer_metrics_port: int | None = Field(None, ge=1, le=65535)
    dealer_discord_url: str | None = None

    @field_validator("dealer_token_file")
    @classmethod
    def _from_home(cls, path: Path) -> Path:
        return path.expanduser()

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
        return Limits(
            self.dealer_inputs_a_second,
            self.dealer_matches_a_server,
            self.dealer_script_servers,
            self.dealer_files_a_server,
            self.dealer_people_at_once,
        )

    @property
    def has_token(self) -> bool:
        return self.discord_token is not None or os.path.exists(self.dealer_token_file)

    @property
    def token(self) -> str:
        """DISCORD_TOKEN, or else the stored one."""
        if not self.has_token:
            raise Refusal(NO_TOKEN)
        given = self._stored_token() if self.discord_token is None else self.discord_token.get_secret_value()
        token = given.strip().strip("\"'").removeprefix("Bot ").strip()
        if not token.isascii() or not token.isprintable() or " " in token or not token:
            raise wrong_token()
        return token

    def _stored_token(self) -> str:
        try:
            return self.dealer_token_file.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise Refusal(f"The token in {self.dealer_token_file} cannot be read: {error.strerror}.") from None

    def store_token(self, token: str) -> None:
        """Writes a new file that only this user can read, whatever the rights of the one that it replaces."""
        file = self.dealer_token_file
        try:
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.unlink(missing_ok=True)
            file.touch(mode=0o600, exist_ok=False)
            file.write_text(f"{token}\n", encoding="utf-8")
        except OSError as error:
            raise Refusal(f"The token cannot be stored in {file}: {error.strerror}.") from None


def wrong_token() -> Refusal:
    return Refusal(
        f"Discord does not accept this token. At {PORTAL} choose your application, then Bot, then Reset Token. "
        "The client secret and public key will not do. Give the new token to `dealer setup`, or to DISCORD_TOKEN if "
        "you have set that."
    )

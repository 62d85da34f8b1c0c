"""What every section of a site file has in common."""

from typing import Any, ClassVar, get_args

from pydantic import BaseModel, ConfigDict, model_validator

from ingest.config.values import is_off, word


class ConfigSection(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        defer_build=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        hide_input_in_errors=True,
    )

    short_for: ClassVar[str | None] = None
    """The key that a bare word stands for, as in `restructure: none`."""

    @classmethod
    def spelled_out(cls, written: Any) -> Any:
        """A short form as the mapping that it stands for."""
        if written is None:
            return {}
        if cls.short_for and isinstance(written, str | int | float):
            return {cls.short_for: "none" if is_off(written) else written}
        return written

    @classmethod
    def completed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """The keys, with the defaults that depend on other keys."""
        return keys

    @classmethod
    def choice(cls, keys: dict[str, Any]) -> object:
        """The provider that keys not yet validated name, if they name one."""
        return word(keys.get(cls.short_for or ""))

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, written: Any) -> Any:
        keys = cls.spelled_out(written)
        if not isinstance(keys, dict):
            return keys
        keys = cls.completed(keys)
        return {
            key: value
            for key, value in keys.items()
            if not (key in cls.model_fields and cls._asks_for_default(key, value))
        }

    @classmethod
    def _asks_for_default(cls, key: str, value: object) -> bool:
        """A key with nothing after it does, and so does `none` where nothing is the default."""
        optional = type(None) in get_args(cls.model_fields[key].annotation)
        return value is None or (optional and word(value) in ("", "none"))

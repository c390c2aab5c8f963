"""Base classes for the pydantic models that are stored as items."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from .base import Check, Delete, Expect, Item, Key, Put, Write


class Stored(BaseModel):
    """A part of the stored format. A field added later needs a default, so that older items still open."""

    model_config = ConfigDict(
        defer_build=True,  # a cold start builds only the models that it uses
        validate_by_name=True,
        serialize_by_alias=True,
    )

    def dump(self) -> dict[str, Any]:
        """The model as JSON. Fields that are None are left out to save space, so such a field must default to None."""
        return self.model_dump(mode="json", exclude_none=True)

    def clone(self) -> Self:
        """A copy that can be changed. Frozen parts are shared, which makes it far cheaper than a deep copy."""
        values = self.__dict__.copy()  # another thread can add a cached property to the original
        for name, value in values.items():
            if type(value) not in _SHARED:
                values[name] = _clone(value)
        twin = object.__new__(type(self))  # `model_copy` does more than is needed, and every move clones a table
        object.__setattr__(twin, "__dict__", values)
        object.__setattr__(twin, "__pydantic_fields_set__", {*self.__pydantic_fields_set__})
        object.__setattr__(twin, "__pydantic_extra__", None)
        object.__setattr__(twin, "__pydantic_private__", None)
        return twin


_SHARED: set[type] = set()  # the types found so far whose values cannot change


def _clone(value: Any) -> Any:
    if isinstance(value, list):
        return [each if type(each) in _SHARED else _clone(each) for each in value]
    if isinstance(value, dict):
        return {name: each if type(each) in _SHARED else _clone(each) for name, each in value.items()}
    if isinstance(value, Stored) and not value.model_config.get("frozen"):
        return value.clone()
    _SHARED.add(type(value))
    return value


def stored_as(name: str, default: Any = None) -> Any:
    """Declare a field whose stored name differs from its name in the code."""
    return Field(default=default, validation_alias=name, serialization_alias=name)


class Part(Stored):
    """Fields that the code keeps together, but that an item stores flat among those of the `Composite` they are in."""

    model_config = ConfigDict(validate_by_name=False)  # a short name such as `turn` can be another field's stored name


class Composite(Stored):
    """A model with `Part`s among its fields. Grouping fields in a part changes nothing that is stored."""

    part_names: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        super().__pydantic_init_subclass__(**options)
        types = {name: field.annotation for name, field in cls.model_fields.items()}
        cls.part_names = tuple(name for name, type_ in types.items() if type_ in Part.__subclasses__())

    @model_validator(mode="before")
    @classmethod
    def _read_parts(cls, data: dict[str, Any]) -> dict[str, Any]:
        """Give each part the whole item, from which it takes its own fields."""
        return dict.fromkeys(cls.part_names, data) | data

    def dump(self) -> dict[str, Any]:
        data = super().dump()
        for name in self.part_names:
            data |= data.pop(name)
        return data


class Document(Stored):
    """A model that is a whole item. It remembers the version that it was read at, for conditional writes."""

    version: str | None = Field(default=None, exclude=True)

    @property
    def key(self) -> Key:
        raise NotImplementedError

    @classmethod
    def from_item(cls, item: Item) -> Self:
        return cls.model_validate({**item.data, "version": item.version})

    def put(self, *, expires: int | None = None) -> Put:
        """The write that saves this document unless it has been saved since it was read. Updates `self.version`."""
        write = Put(Item(self.key, self.dump(), expires=expires), self.version or Expect.ABSENT)
        self.version = write.item.version
        return write

    def unchanged(self) -> Check:
        return Check(self.key, self.version or Expect.ABSENT)


def difference(before: Iterable[Item], after: Iterable[Item]) -> list[Write]:
    """The writes that turn the items derived from a document into those derived from its next version."""
    old, new = {item.key: item for item in before}, {item.key: item for item in after}
    return [
        *(Delete(key) for key in old if key not in new),
        *(Put(item) for key, item in new.items() if key not in old or old[key].data != item.data),
    ]

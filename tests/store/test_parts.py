"""A model's parts are stored flat, as if their fields were the model's own."""

from pydantic import Field

from chalicelib.store.documents import Composite, Part, stored_as


class Talk(Part):
    count: int = stored_as("talk_count", 0)
    muted: bool | None = None


class Room(Composite):
    count: int
    talk: Talk = Field(default_factory=Talk)


def test_a_part_is_read_from_and_written_to_the_item_s_own_fields():
    stored = {"count": 7, "talk_count": 2, "muted": True}
    room = Room.model_validate(stored)
    assert (room.count, room.talk.count, room.talk.muted, room.dump()) == (7, 2, True, stored)


def test_a_part_does_not_take_a_field_that_only_shares_its_name_in_the_code():
    assert Room(count=7).dump() == {"count": 7, "talk_count": 0}


def test_a_clone_has_parts_of_its_own():
    room = Room(count=7)
    twin = room.clone()
    assert twin == room
    twin.talk.count += 1
    assert (room.talk.count, twin.talk.count, twin == room) == (0, 1, False)

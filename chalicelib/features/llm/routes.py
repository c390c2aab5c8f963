"""Language models in a seat, on your own key."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING, cast

from ...api.models import Page, PageQuery
from ...api.paging import page_of
from ...api.request import Request
from ...api.routing import Access, route
from ...api.table_reply import show
from ...errors import ApiError
from ...limits import Rate, spend
from ...llm import PROVIDER_NAMES, Provider
from ...players.model import Player
from ...tables.model import Table
from ...tables.views.replies import TableView
from ..accounts.changes import change_caller
from ..engine_seats.moves import act
from . import control
from . import keys as llm_keys
from .models import LlmAction, LlmKey, LlmModel, NewLlmKey

if TYPE_CHECKING:
    from ...llm.client import Client

# Limited by network address, since anyone can make more guests. Nobody should be able to test stolen keys here.
KEY_CHECKS = Rate("llm_key_checks", 120, timedelta(hours=1), "Too many keys were tried from here. Try again later.")
MODEL_LISTS = Rate("llm_model_lists", 120, timedelta(hours=1), "You have listed models too often. Try again later.")
PROVIDER_PAUSE = 10  # seconds


@route("GET /me/llm-keys", Access.ACCOUNT)
def list_llm_keys(request: Request, query: PageQuery) -> Page[LlmKey]:
    """List the providers, and whether you have saved a key for each."""
    return page_of([_entry(provider, saved=provider in request.player.llm_keys) for provider in PROVIDER_NAMES], query)


@route("PUT /me/llm-keys/{provider}", Access.ACCOUNT, errors=("rate_limited",))
def save_llm_key(request: Request, body: NewLlmKey) -> LlmKey:
    """Save your key for `anthropic`, `openai`, `google` or `xai`.

    It is checked by listing the provider's models. One that the provider turns down is a
    `bad_request`, and any earlier key stays.
    """
    provider = _provider(request)
    spend(request.services, KEY_CHECKS, request.address)
    _models(llm_keys.client_with(request.services, provider, body.key), "bad_request", "key: ")
    sealed = llm_keys.seal_key(request.services, request.player.id, provider, body.key)
    change_caller(request, lambda me: me.llm_keys.update({provider: sealed}))
    return _entry(provider, saved=True)


@route("DELETE /me/llm-keys/{provider}", Access.ACCOUNT, status=204)
def delete_llm_key(request: Request) -> None:
    """Delete your key for a provider. Seats that use it pause at their next move."""
    provider = _provider(request)

    def forget(player: Player) -> None:
        player.llm_keys.pop(provider, None)

    change_caller(request, forget)


@route("GET /me/llm-keys/{provider}/models", Access.ACCOUNT, errors=("not_possible", "rate_limited"))
def list_llm_models(request: Request, query: PageQuery) -> Page[LlmModel]:
    """List the models that the provider offers to your key."""
    provider = _provider(request)
    client = llm_keys.client_of(request.services, request.player, provider)
    if client is None:
        raise ApiError("not_found", f"You have no {PROVIDER_NAMES[provider]} key. Save one first.")
    spend(request.services, MODEL_LISTS, request.player.id)
    return page_of([LlmModel(id=name) for name in _models(client, "not_possible")], query)


@route(
    "POST /tables/{table_id}/seats/{seat}/llm",
    Access.PLAYER,
    errors=("table_waiting", "table_finished", "not_possible"),
)
def control_llm(request: Request, body: LlmAction) -> TableView:
    """As the owner of its key, let a model try again, correct its name, or hand its seat to the engine."""
    if request.path["seat"] not in map(str, range(len(request.table.seats))):
        raise ApiError("not_found", "The table has no such seat.")
    if body.model and body.action != "ask_now":
        raise ApiError("bad_request", "model: it goes only with the action ask_now.")
    if body.action in ("retry", "ask_now"):
        request.require_llm_spending()
    ctx, number, player_id = request.services, int(request.path["seat"]), request.player.id

    def apply(table: Table) -> None:
        if body.model:
            control.change_model(table, number, player_id, body.model, ctx.clock())
        elif body.action == "ask_now":
            control.ask_now(table, number, player_id, ctx.clock())
        elif body.action == "retry":
            control.retry(table, number, player_id)
        else:
            control.hand_over(table, number, player_id)

    return show(request, act(ctx, request.table, apply))


def _provider(request: Request) -> str:
    if request.path["provider"] not in PROVIDER_NAMES:
        raise ApiError("not_found", f"There is no such provider. There are {', '.join(PROVIDER_NAMES)}.")
    return request.path["provider"]


def _entry(provider: str, *, saved: bool) -> LlmKey:
    return LlmKey(provider=cast(Provider, provider), name=PROVIDER_NAMES[provider], saved=saved)


def _models(client: Client, code: str, field: str = "") -> list[str]:
    """The provider's list of models. If the provider rejects the key, this raises an ApiError with `code`."""
    from ...llm.faults import NoWorkspaceError, ProviderError

    name = PROVIDER_NAMES[client.provider]
    try:
        return client.models()
    except NoWorkspaceError:
        advice = "In the Claude Console, make a key that is scoped to one workspace, and save that."
        raise ApiError(code, f"{field}{name} knows this key, but it belongs to no workspace. {advice}") from None
    except ProviderError as error:
        if error.may_pass:
            wait = max(round(error.retry_after or 0), PROVIDER_PAUSE)
            raise ApiError("unavailable", f"{name} is not answering. Try again soon.", retry_after=wait) from None
        if error.fault == "no_credit":
            raise ApiError(code, f"{field}{name} says that this key's account has no credit.") from None
        raise ApiError(code, f"{field}{name} does not accept this key, or does not let it list models.") from None

"""A shop's existing action server, over Rasa's webhook protocol."""

from typing import Any

import httpx
import rasa_sdk
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.interfaces import Action, ActionExecutionRejection, Tracker

from actions.deadlines import FRESH_CONNECTIONS, deadline
from actions.stores.calling import NEVER_SENT

TIMEOUT = 30.0
REJECTED, NO_SUCH_ACTION = 400, 404


class ServerUnreached(Exception):
    """So the action has not run."""


class ServerFailed(Exception):
    """The action may have got half-way."""


class ActionServer:
    def __init__(self, webhook: str) -> None:
        self._webhook = httpx.URL(webhook)
        # A kept connection that the server had closed would leave it unknown whether an action ran.
        self._client = httpx.Client(timeout=TIMEOUT, limits=FRESH_CONNECTIONS)

    def names(self) -> list[str]:
        listing = self._webhook.copy_with(path=self._webhook.join("actions").path)
        return [each["name"] for each in _body(self._send("GET", listing))]

    def run(self, name: str, tracker: Tracker, domain: Any) -> dict[str, Any]:
        call = {"next_action": name, "sender_id": tracker.sender_id, "tracker": tracker.current_state()}
        response = self._send("POST", self._webhook, json=call | {"domain": domain, "version": rasa_sdk.__version__})
        if response.status_code == REJECTED:
            raise ActionExecutionRejection(name)
        if response.status_code == NO_SUCH_ACTION:
            raise ServerUnreached("the action server has no such action, or CANDOR_ACTION_SERVER is not its webhook")
        return dict(_body(response))

    def _send(self, method: str, url: httpx.URL, **options: Any) -> httpx.Response:
        try:
            with deadline(TIMEOUT) as timed:
                return self._client.request(method, url, extensions=timed, **options)
        except NEVER_SENT as error:
            raise ServerUnreached(f"the action server could not be reached ({error})") from error
        except httpx.HTTPError as error:
            raise ServerFailed(f"the action server did not answer ({type(error).__name__})") from error


class RemoteAction(Action):
    def __init__(self, name: str, server: ActionServer) -> None:
        self._name, self._server = name, server

    def name(self) -> str:
        return self._name

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        result = self._server.run(self._name, tracker, domain)
        dispatcher.messages += result["responses"]
        return list(result["events"])


def _body(response: httpx.Response) -> Any:
    # An error's body is left out, since it repeats the whole conversation.
    if response.status_code != 200:
        raise ServerFailed(f"the action server answered HTTP {response.status_code}")
    try:
        return response.json()
    except ValueError as error:
        raise ServerFailed("the action server did not answer in JSON") from error

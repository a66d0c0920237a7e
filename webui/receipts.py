"""A form that is sent again, because its answer was lost, gets that answer and does nothing."""

from collections import OrderedDict
from dataclasses import dataclass, field
from http import HTTPStatus
from threading import Lock

from flask import Blueprint, current_app, g, request
from flask.blueprints import BlueprintSetupState
from werkzeug import Response
from werkzeug.datastructures import Headers

KEPT = 1000  # receipts; a page asks again within seconds
KEY_LENGTH = 64  # characters that count

blueprint = Blueprint("receipts", __name__)


@dataclass(slots=True)
class _Receipt:
    """`answer` has the headers of the redirect that ended the form, once it has succeeded."""

    in_hand: Lock = field(default_factory=Lock)
    answer: Headers | None = None


class _Receipts:
    def __init__(self) -> None:
        self._lock = Lock()
        self._by_key: OrderedDict[str, _Receipt] = OrderedDict()

    def of(self, key: str) -> _Receipt:
        with self._lock:
            receipt = self._by_key.setdefault(key, _Receipt())
            if len(self._by_key) > KEPT:
                self._by_key.popitem(last=False)
            return receipt


@blueprint.record_once
def install(state: BlueprintSetupState) -> None:
    state.app.extensions[blueprint.name] = _Receipts()


@blueprint.before_app_request
def answer_again() -> Response | None:
    key = request.headers.get("Idempotency-Key")
    if request.method != "POST" or not key:
        return None
    receipt: _Receipt = current_app.extensions[blueprint.name].of(key[:KEY_LENGTH])
    receipt.in_hand.acquire()  # the first try may still be at work
    g.receipt = receipt
    if receipt.answer is None:
        return None
    return Response(status=HTTPStatus.SEE_OTHER, headers=receipt.answer.copy())


@blueprint.after_app_request
def keep_answer(response: Response) -> Response:
    if "receipt" in g and response.status_code == HTTPStatus.SEE_OTHER:
        g.receipt.answer = response.headers.copy()
        g.receipt.answer.remove("Content-Length")
    return response


@blueprint.teardown_app_request
def let_go(_: BaseException | None) -> None:
    if receipt := g.pop("receipt", None):
        receipt.in_hand.release()

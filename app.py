"""What Chalice deploys, and what `chalice local` runs. infra/stack/functions.yaml completes each function."""

# ruff: noqa: E402
import gc

gc.set_threshold(200_000)  # a cold start makes some 120,000 objects and hardly any garbage, so it need not collect

from typing import Any

from chalice.app import CloudWatchEvent, SQSEvent

from chalicelib.api import create_app
from chalicelib.aws.wiring import Stack, has_stack, on_lambda
from chalicelib.logs import configure_logging
from chalicelib.settings import Settings

configure_logging()
if has_stack():
    stack = Stack.from_env()
    app = stack.api() if on_lambda() else stack.whole_api()

    @app.lambda_function()
    def socket_handler(event: dict[str, Any], _context: object) -> object:
        return stack.answer_socket(event)

    @app.on_sqs_message(queue_arn="Queue")
    def worker(event: SQSEvent) -> object:
        return stack.background.work(event)

    @app.on_sqs_message(queue_arn="SlowQueue")
    def slow_worker(event: SQSEvent) -> object:
        return stack.background.work(event)

    @app.schedule("rate(1 minute)")
    def sweep(event: CloudWatchEvent) -> None:
        stack.background.sweep(event)

else:
    from chalicelib.local.chalice_local import embedded_services

    app = create_app(embedded_services(Settings.from_env()))

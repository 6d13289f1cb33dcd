"""The event loop is asyncio's, which is left out."""


def _initialize_event_loop() -> None:
    pass

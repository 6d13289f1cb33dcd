"""Pyodide imports asyncio as it starts, and with it sockets, TLS and subprocesses. Nothing here ever awaits."""

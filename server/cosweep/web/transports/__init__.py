"""Two ways to carry a session's messages: straight on the transport, or through plain ASGI."""

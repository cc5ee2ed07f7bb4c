"""How bytes reach the routes and sessions. Nothing outside this folder leans on uvicorn's insides.

A socket's messages go straight over its TCP connection (`direct`), or through ASGI (`plain`).
"""

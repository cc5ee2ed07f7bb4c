"""Runs `cosweep ARGS...`, counting the bytecodes of its main thread. See `bytecodes.py`.

SIGUSR1 starts the count. SIGUSR2 ends it, and writes to the file that is named before ARGS a
list with one item for each message from a client: the bytecodes until the next one, by function.
"""

import json
import runpy
import signal
import sys
from collections import Counter
from pathlib import Path

output = Path(sys.argv.pop(1))
messages = [Counter()]


def on_call(frame, event, argument):
    code = frame.f_code
    if code.co_filename == __file__:
        return None
    if code.co_qualname == "DirectTransport.data_received":
        messages.append(Counter())
    frame.f_trace_opcodes = True
    return on_step


def on_step(frame, event, argument):
    if event == "opcode":
        messages[-1][frame.f_code] += 1
    return on_step


def finish(*_):
    sys.settrace(None)
    named = [
        [(code.co_filename, code.co_qualname, count) for code, count in message.items()]
        for message in messages[1:]
    ]
    output.with_suffix(".part").write_text(json.dumps(named))
    output.with_suffix(".part").rename(output)


signal.signal(signal.SIGUSR1, lambda *_: sys.settrace(on_call))
signal.signal(signal.SIGUSR2, finish)
runpy.run_module("cosweep", run_name="__main__")

"""The page's Python for the tests beside this file: a call a line, and its reply a line."""

import json
import sys

from judgewise import page
from judgewise.calls import blobs
from judgewise.stats import posterior

# No test here is about an interval.
posterior._VARIATES, posterior.FEWEST_DRAWS = 1, 200

for line in sys.stdin:
    call = json.loads(line)
    for key, content in call["blobs"].items():
        blobs.put(key, bytes.fromhex(content))
    page.begin(0, call["name"], json.dumps(call["args"]))
    while (reply := page.step(0)).startswith('{"progress"'):
        pass
    page.end(0)
    print(reply, flush=True)

"""The baseline: reads the first number and its unit."""
import json
import re
import sys

UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}

for line in sys.stdin:
    case = json.loads(line)
    found = re.search(r"(\d+) ?([smhd])", case["input"])
    output = int(found[1]) * UNITS[found[2]] if found else "unknown"
    print(json.dumps({"case": case["id"], "output": str(output)}))

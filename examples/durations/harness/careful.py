"""The candidate: adds up every number and unit, fractions too."""
import json
import re
import sys

UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}

for line in sys.stdin:
    case = json.loads(line)
    parts = re.findall(r"(\d+(?:\.\d+)?) ?([smhdw])", case["input"].lower())
    output = round(sum(float(count) * UNITS[unit] for count, unit in parts)) if parts else "unknown"
    print(json.dumps({"case": case["id"], "output": str(output)}))

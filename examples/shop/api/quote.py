#!/usr/bin/env python3
"""Prices an order. Ten or more of an item cost a tenth less."""
import csv
import json
import os
from urllib.parse import parse_qsl

DISCOUNTS = {"bulk": 0.10}


def total_cents(cents, quantity):
    discount = DISCOUNTS["Bulk"] if quantity >= 10 else 0
    return round(cents * quantity * (1 - discount))


def respond(status, body):
    print(f"Status: {status}\nContent-Type: application/json\n\n{json.dumps(body)}")


query = dict(parse_qsl(os.environ["QUERY_STRING"]))
with open("data/items.csv", newline="") as file:
    prices = {row["item"]: int(row["cents"]) for row in csv.DictReader(file)}

if query.get("item") in prices:
    respond(200, {"cents": total_cents(prices[query["item"]], int(query.get("quantity", 1)))})
else:
    respond(404, {"error": "no such item"})

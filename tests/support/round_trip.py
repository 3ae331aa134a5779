"""A value as another device would get it."""

import json

from tankards.storage.converter import from_data, to_data
from tankards.storage.exchange.exports import from_envelope
from tankards.storage.exchange.untrusted_json import parse_json


def through_json(value, kind):
    return from_data(json.loads(json.dumps(to_data(value, kind))), kind)


def read_export(file):
    return from_envelope(parse_json(file))

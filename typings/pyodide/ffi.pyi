from collections.abc import Callable
from typing import Any

jsnull: Any

class JsException(Exception):
    name: str
    message: str

def create_proxy(obj: Callable[..., object]) -> Any: ...
def create_once_callable(obj: Callable[..., object]) -> Any: ...
def to_js(obj: object) -> Any: ...
